# Month names and their usual short forms, January first.
months:
  en: [january jan, february feb, march mar, april apr, may, june jun, july jul, august aug, september sept sep,
    october oct, november nov, december dec]
# German, French, Spanish, Portuguese, Italian and Dutch. These are read only in a whole date.
other_months:
  - januar jänner janvier janv enero ene janeiro gennaio januari
  - februar février févr febrero fevereiro febbraio februari
  - märz mär mrz mars marzo março maart
  - avril avr abril abr aprile
  - mai mayo maio maggio mei
  - juni juin junio junho giugno
  - juli juillet juil julio julho luglio
  - août agosto augustus
  - septembre septiembre setembro settembre
  - oktober okt octobre octubre outubro ottobre
  - novembre noviembre novembro
  - dezember dez décembre déc diciembre dic dezembro dicembre
weekday:
  en: ['(?:mon|tues|wednes|thurs|fri|satur|sun)days?']

# What may stand between a day, a month's name and a year.
joiner: '(?:st|nd|rd|th|er|º)?(?:[\s.,/-]|of\b|de\b){0,5}'
ordinal: '(?:st|nd|rd|th)?'
small_numeral: '[\d一二三四五六七八九十]'
year_numeral: '[\d〇零○一二三四五六七八九]'
digits: {〇: 0, 零: 0, ○: 0, 一: 1, 二: 2, 三: 3, 四: 4, 五: 5, 六: 6, 七: 7, 八: 8, 九: 9}

# The code fills in <day>, <year>, <month> (a name in any language) and <english_month>.
whole_date:
  any:
    - '(?<![\d.])(?P<year>\d{4}) ?(?P<mark>[-/.]) ?(?P<month>\d\d?) ?(?P=mark) ?(?P<day>\d\d?)(?!\d)'
    - '<day>%joiner%<month>%joiner%<year>'
    - '<month>%joiner%<day>%joiner%(?:\d\d:\d\d:\d\d (?:\w{3,4} )?)?<year>'
    - '<year>%joiner%<month>%joiner%<day>'
    - '(?<![\d.])(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?P=mark) ?<year>'
  zh:
    - '(?P<year>%year_numeral%{4})\s*[年년]\s*(?P<month>%small_numeral%{1,2})\s*[月월]\s*(?P<day>%small_numeral%{1,3})(?:\s*[日号號일])?'
# Dates only where a date is expected, as in a field. 3.11.12 is a version.
field_date:
  any:
    - '^(?:D:)?(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:T?\d{4,6}|$)'
    - '^(?!\d\.)(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<year>\d\d)$'
    - '^<day>[- ]<month>[- ](?P<year>\d\d)$'
partial_date:
  en:
    - '(?<![\d.,])<day>%ordinal%(?:\s+of\s+|\s+|-)<english_month>'
    - '<english_month>\.?\s+<day>%ordinal%(?![a-z]|[.,]\d)'
    - '<english_month>[.,]?\s+(?:of\s+)?(?=[12])<year>'
  zh:
    - '(?<![\d.])(?:公元)?(?P<year>[12]\d{3}|(?<=公元)\d{1,4}|[1-9]\d[1-9](?=年(?!历史|[前来间]))|[一二]%year_numeral%{3}) ?年(?: ?(?P<month>%small_numeral%{1,2}) ?月)?'
    - '(?<![\d.])(?P<month>%small_numeral%{1,2}) ?月 ?(?P<day>%small_numeral%{1,3}) ?[日号]'
# In running text these only look like whole dates: "BCP 14, March 1997", "2024年3月15家".
not_a_day:
  en: ['^\d+[.,]\s+[a-z]']
  zh: ['月\s*%small_numeral%+$']
