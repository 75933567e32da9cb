# How a document names itself and others, and says that one replaces or amends another.

instrument:
  en:
    - '(?:notice|circular|rule|regulation|polic(?:y|ie)|order|directive|guidance|guideline|guide|bulletin|standard|specification|procedure|document|edition|version|revision|amendment|act|by-?law|ordinance|resolution|decision|decree|memo|memorandum|instruction|advisory|announcement|code|schedule|tariff|timetable|manual|handbook|term|condition|agreement|proposal|letter|data ?sheet|price list|PEP|RFC)s?'
  zh: ['通知|公告|通告|办法|规定|规则|条例|细则|决定|意见|标准|文件|规范|规程|指南|指引|政策|制度|方案|须知|部分|协议|章程|法|令']
itself:
  en: ['\b(?:this|these|the present)\s+(?:(?!(?:of|in|to|is|and|replaces?|supersedes?|amends?|revokes?|repeals?|cancels?|updates) )[\w-]+\s+){0,2}?%instrument%\b']
  zh: ['(?<![基根日成版文样资])本(?:实施|管理|暂行|试行|补充)?%instrument%']
# After those words: they only date what the sentence says.
its_own_day:
  zh: ['(?:施行|实施|生效|发布|印发)之日起?(?:同时|即行)?(?:废止|失效|作废|停止|不再)']
# "Permits under this notice expire on..." and 本办法所称许可证 are about something else.
itself_as_subject:
  any: ['(?:^|[,，] ?|\d\s|条\s*|、)%itself%(?!所|规定的|第|中|的|[’'']s)']
# All that stands before a verb, where the sentence can only be about the document that holds it.
itself_implied:
  en: ['(?u:\W)*(?:(?:%starts%|%takes_effect%|with effect from %day%),?\s+)?(?:(?:these (?:arrangements|fees|charges|prices|rates|limits|requirements)|it|this|they|these|we|the (?:new|revised|updated) (?:\w+ ){0,2}%instrument%)\b(?:.{0,80}\band\b)?(?:\s+(?:will|shall|also|now|hereby|therefore|is|are|the|a))*\s*)?']
  zh: ['(?u:\W)*(?:[一二三四五六七八九十]+、)?(?:.{0,40}[，,])?(?:并|同时|现|经研究|决定|将|新%instrument%|对)*']

quoted_title:
  any: ['《([^《》\n]{2,80})》']
  en: ['[“"]((?-i:[A-Z])[^“”"\n]{5,100}?)[.,]?[”"]']
capitalised_title:
  en: ['\b(?:the|our)\s+(?:previous |earlier |former |existing )?((?-i:(?:(?:[A-Z][\w''’-]*|\d{4})\s+(?:(?:of|for|and|on)\s+)?){1,7})%instrument%\b(?:\s+\(?\d{4}\b\)?)?|(?-i:[A-Z]\w+\s+(?:of|for|on)(?:\s+[A-Z]\w+){1,5}))']
dated_title:
  en: ['\b(?:%instrument%|one|that|those)\s+(?:of|dated|from|(?:issued|published)(?: on)?)\s+%day%', '(%date%)\s+%instrument%\b']
  zh: ['(%date%)(?:发布|印发|公布|下发)?的(?:有关|相关)?%instrument%']

# What marks a clause that was put in between two others: 4A, 4 bis, 第四条之一.
letter:
  en: ['\s?(?:bis|ter|quater)\b', '[a-z]\b']
  zh: ['条之(?:\d+|[一二三四五六七八九十]+)(?![\d款项])']
clause_number:
  any: ['\d+(?:\.\d+)*%letter%?(?:\(\w{1,3}\))*']
clause:
  en: ['(?:\b(?:section|clause|article|paragraph|rule|regulation|item)s?\s+|§+\s*)%clause_number%(?![\w/-])(?:(?:,\s*|,?\s+and\s+|\s+to\s+)%clause_number%(?![\w/-]))*']
  zh: ['第[\d.零一二三四五六七八九十百]+(?:%letter%|条)(?:至第[\d零一二三四五六七八九十百]+(?:%letter%|条))?(?:[、和及至]之[\d一二三四五六七八九十]+)*']
clause_range:
  en: ['\bto\b']
  zh: ['至']
part:
  en: ['%clause%', '\b(?:table|annex|appendix|schedule|chapter|part)\s+(?-i:[A-Z\d][\w.]{0,4})\b', '\b(?:parts?|portions?|some|certain provisions)(?= of\b)', '\bin part\b', '\bpart(?:ial)?ly\b']
  zh: ['%clause%', '第[\d一二三四五六七八九十]+[章节款项]', '附[录件表] ?\w?', '部分(?:条款|内容)?', '中(?:关于|有关)[^，。]{1,20}']
# Where a clause of the amended document begins.
clause_heading:
  en: ['(?:^|(?<=[.:;] ))[ #*]*(?:section|clause|article|paragraph|rule|regulation|item|§)\s*(\d+(?:\.\d+)*%letter%?)(?![\w/-])']
  zh: ['(?:^|(?<=[\s。；：]))第([\d.零一二三四五六七八九十百]+(?:%letter%|条))', '(?:^|(?<=[。；：])) *([一二三四五六七八九十]+)、']
  any: ['(?:^|(?<=[.:;] )|(?<=[。；：]))[ #*]*(\d{1,3}(?:\.\d+)+(?= +(?-i:[^a-z]))|\d{1,3}(?-i:[A-Z]?)(?=[.)、] ?[^\d\s]))']

# What may stand between a verb and the thing that it names, or between two such things, without changing the sense.
filler:
  any: ['[\s,:：(（)）*`"“”]', '%part%']
  en:
    - '\b(?:the|our|its|their|an?|both|all|including|those|of|in|previous|earlier|former|prior|old|older|existing|current|new|newer|first|second|third|fourth|fifth|entirely|international|national|european|requirements?|provisions?|patents?|(?:19|20)\d\d(?!年)|%instrument%)\b'
    - '(?-i:(?:[A-Z][a-z]+ ){1,3})\Z'
    - '\b(?:set out|laid down|contained|published|announced|issued) (?:in|as)\b'
  zh: ['了|原|的|中|之|现行|此前|旧版?|我[馆局司院校部]|国家|行业|国际|专利|%instrument%', '(?:%date%|\d{4}年(?:\d{1,2}月)?)(?:发布|印发|公布|起?施行|起?实施)的']
joiner:
  any: ['[,&/、]', '[(（][^()（）]{0,60}[)）]', '《[^《》]*》', '[“"][^“”"]{0,100}[”"]']
  en: ['\b(?:and|as well as)\b']
  zh: ['以及|和|及|与']
between_names:
  any: ['(?:[\s,;，；、&和]|and)*']
# What may stand between a subject and its verb.
auxiliary:
  any: ['[\s)）*`"”]', '[(（][^()（）]{0,60}[)）]', '《[^《》]*》', '%part%']
  en: [',?\s*\b(?:which|that)\b', '\b(?:is|are|was|were|has|have|had|been|be|will|shall|now|also|hereby|therefore|since|later|then|in turn|itself|fully|formally|officially|jointly)\b']
  zh: ['已经?|现|将|均|也|还|则|的|中|完全|全部|正式|同时|一并|即行|予以|相应|%instrument%|文', '[自于] ?(?:%date%|同日|即日|%itself%(?:施行|实施|生效|发布|印发)之日) ?起?']
# Just before a verb that goes back to the sentence's first subject.
resumes:
  en: ['(?:\band|\bbut|,)\s+(?:(?:it|is|are|was|has|been|also|now|will|thereby|hereby|fully)\s+)*\Z']
  zh: ['(?:[，,]|并且?|且)(?:同时|并|也|还|将|已|均)*\Z']
# All that stands before a sentence's first subject.
before_subject:
  en: ['(?:.*[,:]\s*)?(?!(?:it|they|we|he|she)\b)(?:[\w-]+\s+){0,2}']
  zh: ['(?:.*[，：、])?[^\x00-\x7f]{0,6}']
# Just before a name that is no subject.
governs:
  en: ['\b(?:in|on|to|with|by|under|from|for|unlike|like|than|cites|replaces|supersedes|amends|meets)\s+(?:the\s+)?\Z']
  zh: ['(?:根据|依据|按照|参照|引用了?|符合|代替|取代) ?\Z']
# Just after a name that starts a new clause, and so is not the last of a list.
opens_clause:
  en: ['\s+(?:is|are|was|were|has|have|does|remains?|continues?|stays?|still|will|replaces|supersedes|amends|cites|complies)\b']
  zh: ['\s*(?:继续|仍|不变|保持|则)']
pause:
  any: ['[,;，；：]']
  en: ['\b(?:but|and|whereas|while)\b']
# The word, and not the short form of "number".
no_word:
  en: ['no(?!\.| ?\d)']
# In the verb's own clause.
denial:
  en: ['\b(?:not|never|%no_word%|nor|neither|nothing|none|cannot|without|fail(?:s|ed)? to|yet to|rather than|instead of|would|could|might|(?-i:may)|should|propos(?:es|ed|ing)|(?:plan|intend|aim|expect|hope|seek|want|mean|attempt|need|claim)\w* to|meant to)\b', 'n[’'']t\b']
  zh: ['[不未无非没][^，,]{0,5}$', '[不未]与', '拟|建议|计划|可能|有望|力争|能否|是否']
# Anywhere before the verb.
supposition:
  en: ['\b(?:if|unless|whether|to the extent|in the event|none of|suppose|assuming|once (?:adopted|approved|accepted)|rumou?r\w*|den(?:y|ies|ied)|(?:not true|false|no evidence) that)\b']
  zh: ['如果|假如|若(?!干)|一旦|传闻|否认']

replaces:
  en: ['(?!\Areplace\b)\b(?:(?:cancels|revokes|repeals|updates|amends) and )?(?:supersed|superced|replac|obsolet|repeal|revok)(?:es|e|ed|s|ing)\b(?! +(?:by|with)\b)', '\b(?:rescinds|cancels|withdraws|takes the place of|(?:successor|replacement) (?:to|of|for))\b']
  zh: ['(?:代替|替代|取代|废止|废除|撤销)']
replaced_by:
  en: ['\b(?:superseded|replaced|obsoleted|made obsolete|repealed|revoked|succeeded|withdrawn)(?: and replaced)?(?: (?:in full|in \d{4}|on %date%))? (?:by|with|in favou?r of)\b']
  zh: ['[被由为](?=[^，。；]{2,60}?(?:代替|替代|取代))']
repealed:
  en: ['\b(?:is|are|been|be|was|were|stands?)\s+(?:hereby |now |therefore |accordingly )?(?:repealed|revoked|rescinded|withdrawn|cancell?ed|superseded|replaced|deleted)\b(?! +(?:and replaced +)?by\b)', '\b(?:ceases? to (?:apply|have effect)|no longer appl(?:y|ies))\b']
  zh: ['(?:废止|作废|失效|停止执行|不再执行|不再适用)(?= *(?:[，。；,;]|$))']
amends:
  en: ['\b(?:amend(?:s|ing)?|modifies|revises|updates|corrects|varies|(?:amendments?|corrigendum|addendum|correction)(?: (?:no\.? ?)?\d+)? (?:to|of))\b']
  zh: ['修改|修订|修正', '对(?=[^，。；]{2,80}?(?:作出?|进行|做)(?:如下|以下|部分)?(?:修改|修订|调整))']
amended_by:
  en: ['\b(?:amended|modified|updated|revised) by\b']
amended:
  en: ['\b(?:is|are|been|be)\s+(?:hereby )?(?:amended|modified|revised|changed)\b(?! +by\b)', '\b(?:now reads?|shall read)\b']
  zh: ['(?:修改|修订|调整|变更|改)(?:为|如下)', '作如下修改', '第\d+号修改单']
# With a clause's number in the same sentence.
rewrites:
  en: ['%amended%', '\b(?:is|are|be)\s+(?:hereby )?(?:replaced|deleted|repealed|revoked|omitted|substituted)\b', '\b(?:replace|delete|substitute|omit|amend)s?\b']
  zh: ['%amended%', '删[去除]', '废止']
unchanged:
  en: ['\b(?:unchanged|unaffected|not affected|remains? in (?:force|effect)|continues? to apply)\b']
  zh: ['不变', '继续(?:有效|执行)']

field_replaces:
  en: ['replaces|supersedes|obsoletes|repeals|revokes']
  zh: ['(?:代替|替代|取代)(?:标准|文件)?']
field_replaced_by:
  en: ['(?:replaced|superseded|obsoleted|repealed) by']
  zh: ['被(?:代替|替代|取代)']
field_amends:
  en: ['amends|updates']
field_identifier:
  en: ['(?:document|doc|notice|standard|patent|publication) (?:id|no|number)|reference|ref|identifier|number|(?:citation |dc )?doi']
  zh: ['文号|发文字号|标准号|标准编号|编号|专利号|公开号|授权公告号']
# In a title, before an identifier: the document is about that one, and is not that one.
about:
  en: ['\b(?:to|of|on|with|for|about|under|from|and|vs|versus|understanding|implementing|why|how|what)\s+(?:the\s+)?$', '%replaces%', '%amends%']
  zh: ['(?:关于|解读|贯彻|转发|废止|修改|符合|通过)[^（(]*$', '》[（(]$']
# In a title, after an identifier.
commentary:
  en: ['^(?u:\W)*(?:explained|explainer|FAQ|summary|overview|checklist|amendment|corrigendum|amd|compliance|certification|is|was|has|replaces|replaced|withdrawn by)\b']
  zh: ['解读|问答|修改单']
# Chinese has no spaces, so the issuer's code in 岚图〔2023〕6号 starts after the last of these.
before_issuer:
  zh: ['.*(?:取代|代替|替代|废止|撤销|修改|修订|根据|依据|按照|参照|关于|通知|公告|文号|执行|同时|以及|印发|[原的及与将对被由见即按]|(?<=号)和|^和)']
# After a number at the very start of the text: it is a heading.
heads:
  any: [' ?[:：.。–—-] ?', ' +(?-i:[A-Z])', ' *《']
# The first line of a plain text that has no title, where it names a rule that others may refer to.
heading_line:
  any: ['\s*(?=.{0,100}%titled_notice%|.{0,100}(?:决定|条例|细则))[^\n:：。]{4,100}(?<![.,;!?，；！？])(?=\n)']
sets:
  en: [' (?:sets|lays down|governs|applies to|establishes|requires|fixes)\b']
# A field's value that names no document: a blank in a form, or the next headings of a table.
nothing:
  any: ['(?u:\W)*', '.*\|.*', '%field_replaces%|%field_replaced_by%|%field_published%']
  en: ['(?u:\W)*(?:none|n[/.]?a|nil|null|nothing|not (?:applicable|yet)|tb[acd]|to be \w+ed)\b(?!-).*']
  zh: ['(?:暂?无|不适用|待定)(?u:\W)*']
# A sentence without any of these changes no document.
changes:
  en: ['super[sc]ed|replac|obsolet|repeal|revok|rescind|cancel|withdraw|place of|succe|cease|no longer|delet|amend|modif|revis|updat|correct|varies|corrig|addend|changed|reads?\b|substitut|omit']
  zh: ['代替|替代|取代|废|撤销|失效|停止执行|不再|修[改订正]|调整|变更|改为|删']
titled_repeal:
  en: ['\b(?:repeal|revocation|withdrawal|cancellation) of\b']
  zh: ['废止']
# The clauses that a repeal leaves in force.
spares:
  en: [',?\s*\(?\b(?:except(?: for)?|with the exception of|other than|apart from|save(?: for)?)\s+%clause%(?!\s+of\b)\)?,?']
  zh: ['[，,（(]?(?:但?除%clause%(?:[、和及]%clause%)*[以之]?外|但?%clause%(?:[、和及]%clause%)*除外)[）)]?[，,]?']
part_of:
  en: ['%clause%(?=\s+(?:of|in)\s+(?!\d))']
part_before:
  en: ['%part%(?:\s*\([^()]*\))?,?\s+(?:of|in)\s+(?:the\s+)?\Z']
part_after:
  en: [',?\s*(?:%part%|only\b|in so far|insofar|as regards|with (?:respect|regard) to|to the extent)']
  zh: ['\s*[)）]?的?中?的?%part%']
break:
  any: ['[;，；]']
  en: ['\b(?:but|while|whereas)\b', ', and\b']
new_wording:
  any: ['[:：“"]']
issuing_title:
  zh: ['(?:印发|发布|公布)《([^《》]+)》']
# In a title: a bare code there numbers the document, and not a product that it describes.
coded_document:
  en: ['\b(?:notice|circular|policy|bulletin|procedure|memo|advisory|schedule|tariff|SOP|POL)s?\b']
  zh: ['通知|公告|通告|办法|规定|制度|规程']
