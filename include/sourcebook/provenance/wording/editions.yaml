# What makes documents editions of one work.

# In a title or a file's name: which edition it is. A group holds its number.
edition_number:
  en:
    - '(?<![a-z\d])(?:v|ver\.? ?|version[ _-]?|rev\.?[ _-]?|revision[ _-]?|edition )(\d{1,3}(?:\.\d{1,3})*)(?![a-z\d])'
    - '\b(\d{1,2})(?:st|nd|rd|th) ed(?:ition|\.)'
    - '\b(%ordinal_word%) edition'
  zh: ['第([\d一二三四五六七八九十]{1,3})版']
edition_year:
  en: ['\(?\b((?:19|20)\d\d) (?:edition|revision|version)\)?', '\((?:as )?(?:revised|amended|updated) (?:\w+ ){0,2}((?:19|20)\d\d)\)']
  zh: ['[（(]?((?:19|20)\d\d) ?年?(?:修[订正改][版本]?|版)[)）]?']
# Of these, next year's takes the place of this year's. That is not so of "Finance Act 2024".
yearly_edition:
  en: ['(?:(?<=handbook)|(?<=manual)|(?<=policy)|(?<=guide)|(?<=guidelines))[ ,(–—-]+((?:19|20)\d\d)\)?$']
edition_remark:
  en: ['\((?:revised|amended|as amended|updated|consolidated|current|old|new|final|superseded|archived)\)', '^the ']
  zh: ['[（(](?:试行|暂行|修[订正]版?|已?废止|已?失效)[)）]', '%country%']
field_version:
  en: ['version|revision|edition']
  zh: ['版本号?|版次']
# One policy may be issued under one title for each country or site.
field_place:
  en: ['country|region|jurisdiction|location|site|applies (?:to|in)']
  zh: ['适用(?:地区|区域|单位)']
# After the field's value, where a parser has joined the lines of a header.
next_field:
  en: [' (?:%field_effective%|%field_published%|%field_version%|owner|status):.*']
ordinals: first second third fourth fifth sixth seventh eighth ninth tenth

# Titles of texts that hold until they are issued anew.
standing_title:
  en: ['\b(?:act|law|code|polic(?:y|ies)|rules|regulations?|by-?laws?|ordinance|statutes?|charter|constitution|handbook|manual|guide|guidelines?|guidance|standard|specification|procedures?|terms|tariff|price list|fee schedule|schedule of \w+)\b']
  zh: ['(?:法|法典|条例|规定|细则|规则|解释|章程|通则|准则|规程|规范|标准|指南|指引|制度|政策|手册|守则|须知)(?: ?[（(][^（()）]*[)）])*$']
# Titles that are used again for another period, party or occasion.
recurring_title:
  en: ['\b(?:reports?|minutes|agenda|newsletter|bulletin|results|statements?|accounts|release|notice|announcement|agreement|contract|invoice|letter|amendment|amending|decision|survey|review|update|news|annual|quarterly|monthly|weekly)\b']
  zh: ['(?:报告|[年季月周]报|公报|简报|纪要|通知|公告|通告|合同|协议|决定|决议|批复|修正案|函)(?: ?[（(][^（()）]*[)）])*$']
# Near the top or under the text: whose rule it is.
issuing_body:
  en: ['(?-i:(?:(?:City|Town|County|Borough|State|University) of(?: [A-Z][\w-]+){1,2}|(?:[A-Z][\w&-]+ ){1,3}(?:Council|University|College|Authority|Ltd|Limited|Inc|LLC|GmbH|Corporation|plc)\b))']
  zh: ['^ *[\u4e00-\u9fff]{2,20}(?:人民政府|委员会|[局厅部]|公司|大学|学院|医院)(?= *$)']
# These may repeal the rules of other bodies.
national_body:
  zh: ['(?:中华人民共和国)?(?:全国人民代表大会|全国人大|国务院)']
author_of_title:
  zh: ['^[^《]{2,30}?(?=关于)']
term_of_office:
  zh: ['第.{1,4}届|常务委员会|常委会']
# In brackets after a title, these tell one work from another.
numbered_part:
  en: ['\((?:no\.?|part) ?\w+\)']
  zh: ['[（(][一二三四五六七八九十]{1,3}[)）]']
