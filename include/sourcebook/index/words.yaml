# Words about the asking, and not about the subject. Being rare in documents, they would weigh heavily.
asking: answer question please respond response tell explain assume according 请 回答 问题 告诉 根据

# A question with one of these asks for an explanation, which seldom repeats its words.
explaining: '\b(why|how (?!many|much|long|old|far|often)|explain)|为什么|为何|如何|怎么|怎样|原因'

# A numbered clause or table, as a question cites it.
clause: '(?:\b(?:article|section|clause|table|rule|annex|item)|§|表)\s*\d|\b\d+(?:\.\d+){2,}|第[\d一二三四五六七八九十百零〇]+[条章节款]'

# The same, with its number. A group's name, up to any underscore, is the kind of thing that is cited.
citation:
  en:
    - '(?:\b(?:article|art\.|section|sec\.?|clause|rule|regulation)|§)\s*(?P<clause_en>(?:\d+[a-z]?|[a-z](?=\.\d))(?:\.\d+)*)(?!\w)'
    - '\b(?:appendix|annex|schedule)\s+(?P<appendix_en>[a-z]|\d+)(?!\w|\.\d)'
    - '\bchapter\s+(?P<chapter_en>\d+)'
    - '\btable\s+(?P<table_en>\d+(?:[.-]\d+)*)'
  zh:
    - '第\s*(?P<clause_zh>\d+(?:\.\d+)*|[零〇一二三四五六七八九十百千]+)\s*条(?:之[一二三四五六七八九十])?'
    - '第?\s*(?P<clause_dotted>\d+(?:\.\d+)+)\s*节'
    - '第\s*(?P<chapter_zh>\d+|[一二三四五六七八九十]+)\s*章'
    - '表\s*(?P<table_zh>\d+(?:[.-]\d+)*)(?![\d年])'
bare_number: '((?:\d{1,3}|[a-z](?=\.\d))(?:\.\d+)*)(?=\.?(?:\s|$))'

# What people leave out when they name a document: the state before a law's name, and a date or edition after it.
left_unsaid: '中华人民共和国|\s*[(（][^()（）]*\d[^()（）]*[)）]$'

# A Chinese document's short name for what stands before the bracket.
short_name: '[(（](?:以下|下文|下)?(?:简称|统称|称)[为：:]?[“"《]?([^\s()（）“”"《》，、]{2,12})[”"》]?[)）]'

# A query with one of these wants an earlier edition at least as much as the one in force.
earlier:
  en:
    - '\b(old|older|original|earlier|former|previous) (\w+ ){0,2}(law|act|rules?|regulations?|edition|version|rfc|standard|spec\w*|text|policy)\b'
    - '\b(originally|formerly|previously|obsoleted|superseded|replaced|what (has |was )?changed|changes (between|from|since))\b'
    - '\b(what|how) (did|has|have)\b.*\bchanged?\b'
  zh: ['旧[法版规]|旧[一-鿿]{2,12}[法例定]|新旧|原来|原先|以前的|(修订|修改|修正)(以?[前后]|之[前后]|了)|(什么|啥|哪些|何)变化|改了|废止']

# A query with one of these wants the reference list or the contents page.
citing: '\b(references?|cit(es?|ed|ing|ations?)|bibliography|contents)\b|参考文献|引用|目录'
