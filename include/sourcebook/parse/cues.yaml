# Words and marks that show a document's structure. All are regular expressions.

# How a numbered clause opens, outermost first. The first group is its number. A deeper number (4.2.1) nests by its dots.
clauses:
  - '(第[\d零〇一二三四五六七八九十百千]+(?:编|編|篇|部分))(?![的中是，、])'
  - '((?:Part|PART|Title|TITLE|Annex|ANNEX|Appendix|APPENDIX|Schedule|SCHEDULE) (?:\d+|[IVXL]+|[A-Z]))(?=\s*$|[.:]\s|\s*[—–]|\s+[-A-Z])'
  - '(附[录錄件] ?[A-Z\d一二三四五六七八九十]+)(?=$|[\s：:（(])'
  - '(第[\d零〇一二三四五六七八九十百千]+章)(?![的中是，、第])'
  - '((?:Chapter|CHAPTER) (?:\d+|[IVXL]+))(?=\s*$|[.:]\s|\s*[—–]|\s+[-A-Z])'
  - '(第[\d零〇一二三四五六七八九十百千]+[节節])(?![的中是，、第课課])'
  - '(第[\d零〇一二三四五六七八九十百千]+[条條](?:之[一二三四五六七八九十]+)?)(?!的|中[的，“]|是|所[称列述规]|[规規]定|第|修改|改为|[和至及、，])'
  - '((?:Section|SECTION|Sec\.|Article|ARTICLE|Art\.|Clause|CLAUSE|Rule|RULE|Regulation|§)\s?(?:\d+[A-Za-z]?(?:\.\d+)*|[IVXL]+))(?=\s*$|[.:](?:\s|$)|\s*[—–\n]|\s+[-A-Z(])'
  - '([一二三四五六七八九十]+)、'
  - '(\d{1,2})\.\s+(?=[A-Z])(?!.*\.\s\d\.\s[A-Z])'  # Not a paragraph that runs on through 2. and 3.
  - '((?:[1-9]\d?|[A-Z])(?:\.\d{1,2})+)\.?(?=\s+[A-Z](?:[a-z]{2}|[a-z]? [a-z]|[A-Z]{3})|\s*(?![万亿千百十元米吨倍个年月日天时分秒克升度版至到]|[公毫厘小美])[一-鿿])'

# The number at the head of a heading that opens with none of the above.
heading_number: '(\d{1,3}(?:\.\d+)*)[.、]?\s+\S'

# In text whose body is indented: a heading's number at the left edge. The group holds its lower levels.
edge_number: '(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.?\s+\S'

page_break: '\f|\[Page \d+\](?=[ \t\r]*\n)(?!\s*?\f)'

contents_heading: '(?i)(?:table of )?contents|目\s*[录錄次]'
# A line that ends with a page number, after leaders or a title.
contents_entry: '(?m)(?:(?:[.·…_] ?){3}|\t)\s*(?:\d{1,4}|[ivx]{1,6})\s*$|\A[^\n]{3,100}[^\W\d] +\d{1,3}\Z'
references_heading: '(?i)(?:[\dA-Z][\d.]*\s+)?(?:(?:normative |informative )?references|bibliography|works cited|literature cited|[参參]\s*考\s*文\s*[献獻])[:：]?'

table_number: '((?:Table|TABLE|Tab\.|Exhibit|EXHIBIT|附?表)\s?(?:[A-Z]?[.-]?\d+(?:[.-]\d+)*[a-z]?|[IVXL]+\b|[一二三四五六七八九十]+))(?!\s+[a-z]|[\d,]|[是中为给列显所])'

# A line above a table that gives the unit of its figures.
unit_line: '(?i)^[(（\[]?\s*(?:\w{0,4}[单單]位\s*[:：]|units?\s*:|(?:[\w$€£]+\s+){0,4}in (?:thousands|millions|billions|percent))'

# A cell of a header's second row that holds only a unit.
unit_cell: '^(?:[(（\[][^\d].{0,18}[)）\]]|[-–—%‰]|USD|EUR|GBP|CNY|RMB|JPY|°[CF]|[$€£¥]|[kMGTmµμc]?(?:Wh?|V|Ah?|Hz|Pa|g|m|s|L|t|J|N)(?:/\w+)?|[万亿千]?(?:元|吨|人|个|米))$'

item: '(?:[-*+•◦▪·●■–]\s|o  |\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]\s|[（(][\d一二三四五六七八九十]{1,3}[）)]|\d{1,3}、)'

# The header lines, front matter and meta tags that say each thing, best first.
field_names:
  title: [title, subject, 标题, 名称]
  author: [author, authors, from, by, 作者]
  publisher: [publisher, organization, organisation, 发布机构, 发文机关, 发布单位, 来源]
  published: [published, publication date, publishdate, pubdate, issued, date, created, 发布日期, 发布时间, 成文日期, 日期]
  language: [language, lang]

# Other spellings of a record's tier.
tiers:
  authoritative: [official, authority, 权威, 官方]
  preprint: [preprints, 预印本]
  press: [news, media, 新闻, 媒体]
  blog: [blogs, 博客]
  social: [socialmedia, 社交, 社交媒体]
  unrated: [unknown, none, 未评级]

# Other spellings of a record's status. Not `cancelled` or `pending`, which exports also say of orders and tickets.
statuses:
  adopted: [in force, 有效, 现行, 现行有效]
  draft: [consultation draft, 草案, 征求意见, 征求意见稿, 送审稿, 报批稿]
  rejected: [not adopted, 否决, 已否决]
  withdrawn: [撤回, 已撤回]
  retracted: [撤稿, 已撤稿]
  repealed: [revoked, rescinded, abrogated, no longer in force, 废止, 已废止, 失效, 已失效, 作废, 已作废]
  superseded: [superceded, replaced, obsolete, obsoleted, 被代替, 已被代替, 被替代, 已被替代]
