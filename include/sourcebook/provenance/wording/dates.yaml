# Dates, and the wording that says what a date is for. Where a wording has groups, the one that matched is the date.

month:
  en: ['\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b']
date:
  any: ['\b\d{4}[-/.]\d{1,2}[-/.]\d{1,2}(?!\d)', '\b\d{1,2}[/.]\d{1,2}[/.]\d{4}\b']
  en:
    - '\b\d{1,2}(?:st|nd|rd|th)?(?:\s+of\s+|\s+|-)%month%(?:\.?,?[\s-]\d{4}\b)?'
    - '%month%\.?\s+\d{1,2}(?:st|nd|rd|th)?\b(?:,?\s+\d{4}\b)?'
  zh: ['(?:[\d〇○零一二三四五六七八九]{4} ?年 ?)?[\d一二三四五六七八九十]{1,2} ?月 ?[\d一二三四五六七八九十]{1,3} ?日']
year:
  any: ['\d{4}', '[〇○零一二三四五六七八九]{4}']
day:
  any: ['(?:%weekday%,?\s+)?(?:the\s+)?(%date%)']

takes_effect:
  en:
    - '\b(?:(?:takes?|took|taking|taken|has|have|with) effect|(?:comes?|came|coming|enters?|entered|go(?:es)?|went) in(?:to)? (?:force|effect|operation)|in (?:force|effect)|effective(?: date)?|appl(?:y|ies|icable))(?: is)?:?\s+(?:(?:as )?(?:on|from|of)\s+|since\s+|starting\s+|beginning\s+)?%day%'
  zh:
    - '(%date%) ?起?(?:开始|正式|全面)?(?:施行|实施|生效|执行|实行|试行)'
    - '有效期[自从为] ?(%date%)'
starts:
  en:
    - '\b(?:from|starting(?: on| from)?|beginning(?: on)?|as (?:of|from)|on (?:and|or) after|(?:starts?|begins?|commences?) on)\s+%day%(?!\s+(?:to|until|through)\b)'
  zh: ['(%date%) ?(?:起|开始)(?!至|到)']
on_day:
  en: ['\bon\s+%day%']
  zh: ['于 ?(%date%)']
at_once:
  en: ['\b(?:effective|takes? effect|applies) immediately', '\bwith immediate effect', '\b(?:effect|force|effective) (?:on|from|upon) (?:the (?:date|day) of )?(?:its )?(?:publication|issue)']
  zh: ['自(?:[公发颁]布|[印下]发|发文)之日起', '即日起(?:施行|实施|生效|执行)']
ends:
  en:
    - '\b(?:expires?|expired|lapses?|lapsed|ends|ceases? to (?:apply|have effect|be valid))\s+(?:on\s+|after\s+)?%day%'
    - '\b(?:valid|in force|in effect|effective|appl(?:y|ies))\b(?:\s+from\s+[^.;]{3,30}?)?,?\s+(?:until|till|through|to)\s+(?:and including\s+)?%day%'
  zh: ['(?:有效期|执行|施行|实施|试行)[^，。；]{0,18}?[至到] ?(%date%)', '(%date%) ?(?:到期|期满|失效)']
lasts_years:
  en: ['\b(?:valid|in force|in effect) for (\d{1,2}) years?']
  zh: ['有效期为?(\d{1,2}|[一二两三四五六七八九十])年']
issued:
  en: ['^(?:first )?(?:published|issued|posted|dated)(?: on)?:?\s+%day%']
  zh: ['^ *(%date%) ?(?:发布|印发|公布)(?![^\s\d])']
signed:
  zh: ['^\s*(?=.*年)(%date%)(?:印发)?$']
# A notice is signed before the rules that it issues, or before a note on who may read it.
signed_by_body:
  zh: ['^ *[\u4e00-\u9fff]{2,20}(?:政府|委员会?|办公[厅室]|[局厅部院委]|银行|公司|大学) *\n\s*(?=\S{4} ?年)(%date%) *$']
# Anywhere in a line: Markdown joins the lines of a header.
labelled_start:
  en: ['(?-i:Effective [Dd]ate): +%day%']
  zh: ['(?:实施|施行|生效)日期[】:： ]+(%date%)']
cover_start:
  any: ['%labelled_start%']
  en: ['^%takes_effect%\.?$']
  zh: ['(?:^|(?<=发布)) *(%date%) ?实施$']
at_present:
  en: ['\b(?:currently|at present|until then|for now)\b']
  zh: ['目前', '现行', '此前仍']
# A text without any of these gives no day of its own, and is not read sentence by sentence.
force:
  en: ['effect|force|appl[yi]|valid|expire|lapse|ends|operation|from|start|begin|as of|commence|after']
  zh: ['施行|实施|生效|执行|实行|试行|有效期|起|开始|到期|期满|失效']
titled_notice:
  any: ['%coded_document%', '%announces_change%']
  en: ['\b(?:rule|regulation|order|directive|guidance)s?\b']
# In a title: the whole notice is about a change, so the day that it gives is its own.
announces_change:
  en: ['\b(?:changes?|new|revised|updated?|increase|amendments?)\b']
  zh: ['调整', '变更', '修改', '修订']
# In a sentence: things are otherwise than they were.
tells_of_change:
  any: ['%starts%', '%takes_effect%']
  en: ['\b(?:now|no longer|from (?:today|next)|henceforth|chang(?:e[sd]|ing)|revised|raised|rises?|increased|reduced|lowered|extended|shortened|go(?:es|ing) up|instead|abolished|discontinued|suspended|lifted|waived|with immediate effect|effective immediately)\b']
  zh: ['即日起|今后|不再|调整|变更|改[为至由在用]|[上下]调|提高|降[低至为]|延长|缩短|取消|停止|暂停']
costs_nothing:
  en: ['\bfree of charge\b|\b(?:is|are|be|for)(?: now)? free\b(?! to)|\b(?:no|without) (?:charge|fee|cost)\b|\b(?:abolished|waived)\b']
  zh: ['免费|免收|不再收[费取]']

field_published:
  en: ['published|publication date|date published|date of (?:issue|publication)|issue date|issued|created|date']
  zh: ['发布日期|发布时间|发文日期|成文日期|印发日期|公布日期']
field_effective:
  en: ['effective(?: date| from)?|date effective|valid from|in force from|commencement(?: date)?']
  zh: ['(?:实施|施行|生效|执行)(?:日期|时间)']
field_expires:
  en: ['expires|expiry(?: date)?|expiration(?: date)?|valid (?:until|through|to)|sunset date']
  zh: ['(?:失效|废止|到期)(?:日期|时间)|有效期至']
