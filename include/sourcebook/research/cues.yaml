# The wording that planning and judging look for. Chinese is in simplified characters.

# In questions
asking:
  en: ['\b(?:what|which|who|whom|whose|when|where|why|how)\b', '^\W*(?:is|are|was|were|do|does|did|can|may|must|will)\b']
  zh: ['什么|多少|多[久大长高远重]|哪|谁|几(?!乎)|何[时处地人]|为何|如何|怎|是否|能否|吗']
next_question:
  en:
    - '(?:[,;]? and|;)(?: also)? (?=(?:(?:in|on|at|by|to|from|for|until|since) )?(?:what|which|who|whom|when|where|why|how)\b)'
    - ', and (?=(?:is|are|was|were|do|does|did|can|will) (?:it|they|there|the)\b)'
    - '\? +(?:and |also,? )?(?=\w)'
  zh: ['[？；]\s*(?:另外|还有|以及)?，?(?=[\u4e00-\u9fff])', '，(?:另外|还有|以及|并且)?，?']
pronoun:
  en: ['\b(?:it|they|them|its|their)\b']
  zh: ['(?<!其)它们?']
# A pronoun that owns the noun after it.
owning:
  en: ['(?:its|their|his|her)(?= \w)']
# After one of these, the subject is followed by its verb.
before_subject:
  en: ['\b(?:do|does|did|will|would|can|could|must|should) the $']
# After "what is the rule…", the "it" of "who made it" may be that rule as well as the question's subject.
asks_what:
  en: ['^(?:what|which)\b']
pronoun_as_object:
  en: ['(?<!\bis )(?<!\bare )(?<!\bwas )(?<!\bwere )(?<!\bdo )(?<!\bdoes )(?<!\bdid )(?<!\bcan )(?<!\bwill )(?<!\bhas )\b(?:it|them)\b']
points_to_the_answer:
  en: ['\b(?:that|this) (?:company|firm|body|organi[sz]ation|person|one)\b', '\b(?:he|she|him|his|her)\b']
  zh: ['(?:该|这家|那家)(?:公司|企业|机构|单位)', '(?<!其)[他她](?!们)']
asks_who:
  en: ['^(?:who|which)\b']
  zh: ['谁|哪[家位个]']
# A word with a capital and what belongs to it.
name:
  en: ['(?:the )?(?-i:[A-Z][\w&.-]*(?: (?:[A-Z][\w&.-]*|\d[\w.-]*))*)']
# The same, asked of each of several subjects. The group `subjects` lists them.
compared:
  en: ['^(?:compare|what (?:is|are|was|were)) (?P<metric>the .+?) (?:of|for|at|in) (?P<subjects>%name%(?:, %name%)*,? and %name%)(?:,? respectively)?$']
contrasted:
  zh: ['^请?(?:对比|比较)(?:一下)?(?P<subjects>.{2,}?(?:、|和|与).{2,}?)的(?P<metric>[^的]+)$']
each:
  zh: ['^(?:.*，)?(?P<subjects>[^，]{2,}?(?:、|和|与)[^，]{2,}?)(?:的(?P<metric>[^的]+?))?，?(?:各自?|分别)(?P<rest>.{2,})$']
listing:
  en: [',? and ', ', ']
  zh: ['、|和|与']
jointly:
  en: ['\b(?:between|together|combined|total|in common|both|jointly|difference|relationship)\b']
# Before and after the name of a source whose word is asked for.
according_to:
  en: ['\b(?:according to|reported (?:by|in|on)|(?:described|noted|mentioned|discussed|covered) (?:by|in)|per|(?:article|report|story|piece)s? (?:from|by|in|on|published by))(?: an?| the)? [''"‘“]?$']
  zh: ['(?:根据|依据|据|按照)《?$']
# Between two sources that share those words.
and_also:
  en: ['[''"’”]?(?:,|,? and) (?:the )?[''"‘“]?']
  zh: ['》?[、和与及]《?']
says:
  en: ['^[''"’”]?(?:[''’]s)? (?:article|report|story|piece|coverage|say|state|reported)s?\b']
  zh: ['^》?的?(?:报道|称|文章)']
before_address:
  en: [',? ?\b(?:according to|based on|using|see|from|in|at|on)(?: doi:?)?', 'doi:']
  zh: [根据, 依据, 参见]
after_address:
  en: ['[,:]']
  zh: ['(?:中|里|的内容)?[，：]']
# Words that could be asked of anything.
generic:
  en: ['\b(?:cost|price|time|date|day|deadline|open|close|start|end|take|mean|work|happen|much|many|long|often|one|thing|more)(?:s|ed)?\b']
  zh: ['%asking%少?|[它他她]们?|[这那][个里]?|时候|时间|价格|费用|开始|结束|[开关]门|需要|[点钱样里儿久]']
other_time:
  en: ['\b(?:last|next) (?:year|month|week)\b|\b(?:ago|yesterday|tomorrow)\b']
  zh: ['[去前明]年|[上下]个?(?:月|周)|[年月天]前|[昨明]天']
future:
  en: ['\b(?:will(?! (?:i|we|you)\b)|going to|upcoming|next (?:year|month)|planned|expected)\b', '\bwhen\b|\b(?:what|which) (?:date|day)\b']
  zh: ['将[会于要]?(?!近)|明年|下个月|计划|预计|调整后|什么时候|何时|哪一?天']
# It asks for an account, and not for a fact.
broad:
  en:
    - '^(?:please )?(?:compare|contrast|trace|summari[sz]e|survey|outline|review) '
    - '^(?:please )?(?:give|write|prepare)(?: me| us)? an? (?:\w+ )?(?:overview|summary|survey|briefing|account|history) '
    - '^how (?:did|has|have) .+ (?:change|evolve|develop)d?(?: (?:from|between|since|over|across)\b.*)?(?:, and (?:what|how|why)\b.*)?$'
    - '^what do (?:these|the|our) \w+ (?:tell us|say) about '
  zh: ['(?:^|[。，]|请|帮我)(?:简[要单])?(?:梳理|综述|概述|概括|总结|归纳)', '有哪些(?:主要)?(?:变化|异同)', '如何演[变进]']
about_change:
  en: ['\b(?:chang|evol[vu]|amend|revis|differ|replac)\w*']
  zh: ['变化|演[变进]|修[订改]|相比|新旧|区别']
one_figure:
  en: ['\b(?:how (?:much|many|long)|which (?:is|was|has|had))\b', '^compare [^:]+ (?:with|to|against) [^:]+$']
  zh: ['多少|哪[一个]']
# Words that only ask what a document says.
summing_up:
  en:
    - '\b(?:please|summar\w+|sum|survey|outline|review|overview|briefing|account|compare|contrast|give|write|prepare|tell|says?|about|covers?)\b'
    - '\b(?:main|key|short|brief\w*|points?|findings|contents?|gist|documents?|files?|papers?|articles?|reports?|texts?|two|three|both|me|us|up)\b'
  zh: ['请|帮我|给我|梳理|综述|概述|概括|总结|归纳|摘要|对比|比较|一下|简[要单]|主要|要点|内容|[这那][一两几]?[份个篇部些]|文[件档章]|[讲说]了?什么|[是有的和与及]|什么|哪些']
# The parts of a broad question.
between_parts:
  en: ['[;:?!()](?!\d)', '\.(?= [A-Z]|$)', ', and (?=wh|how)']
  zh: ['[；：？！。（）]', '，(?!以及)', '各自|分别']
# Unless it holds a list.
parenthesis:
  any: [' ?[(（][^(（,、]*?[)）]']
between_items:
  en: [', ']
  zh: ['、', '，(?=以及)']
not_in_title:
  en: ['^(?:for|of|on|in|to) ']
  zh: ['^(?:请?(?:梳理|综述|概述|总结|归纳)|[的是])']
last_item:
  en: [' (?:and|or) ']
  zh: ['以及|[和与及]']
# Around a follow-up.
follows_on:
  en: ['^(?:(?:and|but|or|also|so|then)\b,? ?)*(?:(?:what|how) about )?']
  zh: ['^(?:那么?|还有|以及|另外)，?', '(?:的话)?呢$']
preposition:
  en: ['\b(?:on|in|at|for|from|to|of|by|with|during|after|before|under|until|since)\b']
closing_verb:
  en: [' (?:change|evolve|develop|differ)(?:e?d)?$']
leads_in:
  en: ['^(?:%preposition% )?(?:the )?']
  zh: ['^在']
subject:
  en: ['\bthe \w+']
  zh: ['^.{2,}?(?=%weekday%|\d{4}年|每|的|是?%asking%)']
weekday:
  en: ['\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun|week)day|weekend|(?:public )?holiday)s?\b']
  zh: ['(?:周|星期|礼拜)[一二三四五六日天]|周末|工作日|节假日']

# In sources
# Headings under which a document sums itself up, or says how it differs from the one before.
sums_up:
  en: ['\b(?:abstract|summary|conclusions?|key (?:points|findings))$']
  zh: ['(?:摘要|结论|概要)$']
tells_changes:
  en: ['\b(?:changes|differences) (?:from|since|between)\b', '\bwhat.s new\b', '\bchange ?log\b', '\bthis revision\b']
  zh: ['主要(?:技术)?变化|修[订改]说明']
# Headings of what a document says about its own making.
paperwork:
  en:
    - '(?:(?:appendix )?[\dA-Z][\d.]*\s+)?(?:acknowledge?ments?|contributors|authors?.{0,2} (?:address(?:es)?|contributions?|details|information)|(?:full )?copyright(?: notice| statement)?|status of this memo|intellectual property|competing interests?)'
  zh: ['致\s*谢|版权声明|作者简介']
# The same, where a file does not set it off from its text.
run_in_paperwork:
  en: ['(?=(?-i:[A-Z]))(?:%paperwork%|abbreviations)(?:\s+(?-i:[A-Z])|\Z)']
# A sentence that tells what a text will say.
signpost:
  en: ['(?:this|the following|the next) (?:\w+ )?(?:document|section|memo|chapter|paper|article|appendix|specification) (?:\w+ly )?(?:provides|describes|discusses|presents|lists|contains|addresses|reviews|summari[sz]es|is organi[sz]ed)\b']
  zh: ['本[文章节](?:主要)?(?:介绍|讨论|描述)']
gives_examples:
  en: ['\bexamples?\b[^.]{0,40}:\Z']
  zh: ['(?:例如|示例|举例)(?:如下)?[:：]\Z']
# A heading with one of these says that something is so.
asserting:
  en: ['^(?!.*\b(?:wh\w+|how|that)\b).*\b(?:is|are|was|were|has|have|must|shall|should|cannot|never|no longer)\b']
  zh: ['^(?!.*(?:的|%asking%)).*(?:是|已经|应当|必须|不得|不再)']
refers_back:
  en: ['\b(?:preceding|foregoing|previous) (?:paragraph|clause|section|article)s?\b']
  zh: ['前[一两二三]?[款条]']
limiting:
  en: ['\b(?:however|except|unless|limitations?|caveats?|drawbacks?|not apply)\b']
  zh: ['但是?|除外|不适用|局限']
obliging:
  en: ['\b(?:must|shall|should|required?|requirements?|prohibit\w*|recommended|may not)\b']
  zh: ['应当|必须|不得|禁止|严禁|须|义务']
# A force as a question names it, and as a rule words it.
forces:
  en:
    '\b(?:prohibit|forbid|bann?ed)': '\b(?:must not|shall not|may not)\b|不得|禁止|严禁'
    '\bdiscourag': '\b(?:should not|not recommended)\b|不宜'
    '\brecommend': '\bshould\b(?! not)'
    '\b(?:required|mandatory|must)\b': '\b(?:must|shall)\b(?! not)|应当|必须'
  zh:
    '禁止|不得': '\b(?:must not|shall not|may not)\b|不得|禁止|严禁'
    '必须|义务': '\b(?:must|shall)\b(?! not)|应当|必须'
# A duty or a right that comes on top of the earlier ones.
adds_to_rule:
  en:
    - '\b(?:must|shall|should|may|can)(?: now)? (?:also|additionally)\b'
    - '\b(?:also|additionally)(?: now| be)? (?:must|needs?|needed|requires?|required|ha(?:s|ve) to|accepts?|accepted|allowed|permitted|banned|prohibited)\b'
  zh: ['(?:还|另)(?:必须|须|应|需|要|可)|也(?:必须|须|应|需|可)']
# Anywhere in a notice, so that it may do more than add.
ends_rule:
  en: ['\bno longer\b|\binstead\b']
  zh: ['不再|取消']
between_statements:
  en: ['[,;]|\b(?:and|but|who|which)\b']
announces_change:
  en:
    - '\b(?:from|as of|starting|beginning|effective|since)(?: on)? (?:\d{1,2}(?:st|nd|rd|th)? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|today|next|this)'
    - '\b(?:now|no longer|change[sd]|revis\w+|amend\w+|updat\w+|correct(?:ed|ion)|supersed\w+|replaces)\b'
  zh: ['[日月]起|调整|修改|修订|变更|更正|改为|改至|上调|下调|取代']
however:
  en: ['(?:however|but|except|unless|the (?:only )?exception)\b']
  zh: ['但|不过|然而|除']
exemption:
  en: ['^(?:this|these|that|it|the) (?:\w+ ){0,2}(?:does|do|shall) not apply\b', '\b(?:is|are) exempt(?:ed)?\b']
  zh: ['^(?:本|该|此|上述|前款)\w{0,4}不适用于', '不受(?:此|前款|上述)\w{0,2}限|不在此限|除外[。；]?$']
