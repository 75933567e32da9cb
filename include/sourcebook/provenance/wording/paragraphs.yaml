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
  zh: ['(?<=[改作]为)(?:第[\d零一二三四五六七八九十百]+[条款项]|%nth_item%|[、和至](?=第))+']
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
