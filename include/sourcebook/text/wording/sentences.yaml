# A full stop after one of these ends no sentence.
abbreviations:
  en: al approx cf co corp dr e.g etc i.e inc jr ltd mr mrs ms prof st u.k u.s vs
# Nor after one of these, where a number follows.
abbreviations_before_numbers:
  en: art ch eq fig no nos p pat pp sec std tab vol jan feb mar apr jun jul aug sep sept oct nov dec

# What opens a line of its own: an item of a list, a field, a numbered clause.
item_number:
  any: ['\d{1,2}(?:\.\d+)*', '[a-z]', '[ivx]{1,4}']
opens_line:
  any: ['(?:[-*+•◦▪·●■]|#+|o |\(?%item_number%[.)])\s', '(?-i:[A-Z])[\w-]*:\s']
  zh: ['第[\d零〇一二三四五六七八九十百千]+[条條章节節编]', '[（(][\d一二三四五六七八九十]{1,3}[）)]', '[\d一二三四五六七八九十]{1,3}、', '[一-鿿]{2,6}：']
# After a colon, these start a sentence even on the same line.
opens_list:
  zh: ['一、', '（一）', '将?第.{1,4}条']
# A line that ends so goes on in the next, however short it is.
unfinished:
  en: [',', '\b(?-i:an?|and|as|at|by|for|from|in|of|on|or|than|the|to|with)']
  zh: ['[，、]']
# A number on the line after one of these belongs to it, and numbers no item.
cites_number:
  en: ['\b(?:section|article|clause|chapter|figure|table|appendix|version|step)s?']

clause_break:
  en: [and, but, while, whereas, 'compared (?:with|to)', '(?:up|down) from']
