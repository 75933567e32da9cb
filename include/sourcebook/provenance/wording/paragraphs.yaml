# How an amendment names a part of a clause, and how such a part is marked in the amended text.

count:
  zh: ['[\d一二三四五六七八九十]{1,3}']
mark:
  any: ['\(\w{1,4}\)']
part_word:
  en: ['\b(?:sub-?(?:paragraph|section|clause|rule)|paragraph|point|item)s?\s+']
nth_paragraph:
  en: ['\b(%ordinal_word%) (?:sub)?paragraph\b']
  zh: ['第(%count%)款']
nth_item:
  zh: ['第?[（(](%count%)[)）]项', '第(%count%)项', '第[（(](%count%)[)）]', '第(%count%)(?=[、和及至]第?%count%项)']
clause_or_part:
  any: ['%clause%', '%nth_paragraph%', '%nth_item%', '(?:%part_word%)?%mark%+']
between_parts:
  any: ['(?:[\s,、和及至的中]|and|to|the)*']
part_list:
  en: ['%part_word%(?:%mark%+|\d+(?![.\d]\d))(?:(?:,\s*|,?\s+and\s+|\s+to\s+)(?:%mark%+|\d+(?![.\d]\d)))*']
whole_clause:
  en: ['\b(?:section|clause|article|rule|regulation)\s+%clause_number%']
# The groups are the part and the clause, in the order of the text.
part_of_clause:
  en: ['(%part_list%|\b%ordinal_word% (?:sub)?paragraph)\s+of\s+(%whole_clause%)']
clause_then_part:
  en: ['(%whole_clause%),?\s+(%part_list%)']
# The number that a clause or a paragraph gets. Whatever bears that number in the old text is not meant.
new_number:
  en: ['\band %clause% (?:is|are|shall be) re-?numbered(?: as %clause%| accordingly)?(?=[.;])', '(?<=numbered as )%clause%']
  zh: ['(?<=[改作]为)(?:第[\d零一二三四五六七八九十百]+(?:%letter%|[条款项])|%nth_item%|[、和至](?=第))+']
# A whole sentence, once its new numbers are blanked out. The clauses keep their words.
only_renumbers:
  zh: ['(?:[^“”：，；。删废中]*(?:改|调整)为 +[，；。])+']
as_follows:
  en: ['amended as follows:\Z']
  zh: ['(?:如下|以下)修改[:：]\Z']
quotation:
  any: ['“[^“”]*(?:”|\Z)', '"[^"]*(?:"|\Z)']
# The group holds the old words.
exchanges_words:
  en:
    - '[“"]([^“”"]{1,80})[”"] (?:is|are|shall be) (?:replaced (?:by|with) (?:the \w+ )?%quotation%|deleted|omitted)'
    - '\bfor [“"]([^“”"]{1,80})[”"],? substitute %quotation%'
    - '\breplace [“"]([^“”"]{1,80})[”"] (?:by|with) %quotation%'
  zh: ['“([^“”]{1,80})”(?:修改|调整|改)为%quotation%']

# How an amendment changes the numbering. Clauses and parts are named before the first of these, and after it.
moves:
  en: ['\b(?:(?:re-?numbered|re-?lettered|re-?designated)(?: as| to)?)\s+(?=%clause%|%part_word%|%mark%|\d)', '\bbecomes?\s+(?=%clause%|%part_word%)', '(?<=\S) as (?=%clause%|%part_word%|%mark%|\d)(?!.*\bfollows\b)']
  zh: ['(?:改|调整|变更|顺延|作)为(?=第[\d零一二三四五六七八九十百（(])']
between_changes:
  en: [';|,? and (?=(?:the |a |new |existing |former |old )*(?:section|clause|article|rule|regulation|paragraph|following|subsequent|remaining)s? [^,;]*\b(?:is|are|shall|becomes?)\b)']
  zh: ['[，；]']
renumbers:
  en: ['re-?number|re-?letter|re-?designat|\bbecomes?\b']
  zh: ['(?:改|调整|变更|顺延|作)为第']
inserts:
  en: ['\b(?:insert(?:s|ed)?|add(?:s|ed)?)\b']
  zh: ['(?:增加|新增|增设|增列)(?=[一二两三四五六七八九十\d]{1,2}[条款项章节]|第)']
# What is brought in, whether or not its number is given.
new_clause:
  en: ['\b(?:new|following) (?:section|clause|article|rule|regulation|chapter)s?\b', '%clause% (?:is|are|shall be) (?:hereby )?%inserts%', '%inserts% (?:as )?%clause%', '\bnew %clause%']
  zh: ['%inserts%(?:[一二两三四五六七八九十\d]{1,2}[条章节]|%clause%)']
new_part:
  en: ['%whole_clause%.*\b(?:new|following) %part_word%', '\b(?:new|following) %part_word%(?:(?!\d)|.*%whole_clause%)']
  zh: ['%inserts%[一二两三四五六七八九十\d]{1,2}[款项]']
# A clause that only says where the new words go.
beside_clause:
  en: ['\b(?:after|before|in|into|to|of) %clause%']
  zh: ['%clause%(?:之?[前后]|[中的]|(?=%inserts%))']
deletes:
  en: ['\b(?:deleted?|repeal(?:ed)?|revoked?|omit(?:ted)?)\b']
  zh: ['删[去除]']
merges:
  en: ['%clause% (?:is|are|shall be) (?:merged|combined|split|divided)\b']
  zh: ['合并|[分拆]为[两二三四]']
# The other clauses move up or down to fit.
shifts_the_rest:
  en: ['\b(?:re-?number(?:ed)?)\b.*\b(?:accordingly|consecutively|consequentially)\b', '\b(?:following|subsequent|remaining|later|other) \w+ (?:are|shall be) re-?numbered\b']
  zh: ['(?:条文|条款|各条)[^。]{0,20}(?:顺序|序号)[^。]{0,20}(?:调整|顺延|修改)', '依次(?:顺延|前移|后移|递补)|条[^。]{0,6}顺延(?!为)']
# After a change that is worded so, the clauses are as a rule numbered anew, whether or not that is said.
implies_shift:
  zh: ['删[去除]|增[加设列]|新增']

full_stop:
  any: ['[。：；]', '[a-z)][.:;]']
# A line break that is neither within a sentence nor before an item of a list.
paragraph_break:
  any: ['(?:(?<=。)|(?<=\D\.)) *\n\s*(?![\s(（]|\d+[.、])']
# Where a marked part begins. The group is its mark.
part_mark:
  any: ['(?:^[ *-]*|[.:;,。：；—] *(?:and |or )?|\A.{0,20}?[\d条] +)[(（](\w{1,4}|%count%)[)）]', '\n *(\d{1,2})(?=[.、] ?[^\d\s])']

# SEC filings. In the title that the EDGAR source gives.
amended_filing:
  en: [': Form \S+/A ']
# The groups are an item's number and the first word of its title. A line of the contents ends in a page number.
item_heading:
  en: ['^[ #*]*(?:part [IV]+\W+)?item +(\d{1,2}(?:\.\d\d)?[A-K]?)\b[ .:|—–-]*\n{0,2}(?!(?:item|of|and|in)\b)([a-z]+)[^\n]{0,200}(?<![\d ]) *$']
closing_item:
  en: ['\((?:exhibits?|form)\)']
statements_item:
  en: ['\((?:financial|consolidated|condensed|unaudited)\)']
