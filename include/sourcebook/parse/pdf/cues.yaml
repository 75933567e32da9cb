# Words and marks that show how a printed page is laid out. All are regular expressions.

# Scripts that put no space between words, with their punctuation.
unspaced: '[\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef]'

wide_punctuation: '[，。、；：！？（）《》【】]'
right_to_left: '[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]'

# What a table holds as a value: an amount, or a sign that there is none.
figure: '(?:[<>≤≥~±+\-−–(\[$€£¥]\s?){0,3}\.?\d[\d.,]*(?: \d{3}[\d.,]*)*(?:\s?[%)\]*†‡⁰¹²³⁴-⁹]){0,4}[BMKTxk]?%?(?: ?[(\[±][^A-Za-z]+)?|\$? ?[-–—−]{1,2} ?%?|\(?[†‡#*]\)?|[Nn][./]?[AaMm]\.?'
year: '(?:19|20)\d\d(?:[-–/]\d{2,4})?[*†¹²³⁴-⁹]*'

# Accounts set these apart from the amount that they belong to.
before_amount: '(?:US|HK|[AC])?[$€£¥￥]\s?\(?|\('
after_amount: '\)\s?%?|%\)?'

# What stands in an amount's place, or marks a note on it.
beside_amount: '(?i)n[./]?[am]\.?|nil|none|[-–—]+|不适用|不適用|\([a-z]\)|[*†‡]+'

gap_in_amount: '(?<=[\d)]) (?=[)%])|(?<=[$€£¥￥(]) (?=[\d(—–])'

# A bullet or a number that stands alone before its text.
marker: '[-*•◦▪·●■□➢►✓○❖–—o\ue000-\uf8ff]|\(?(?:\d{1,3}|[A-Za-z]|[ivx]{1,4})[.)]|\[\d{1,3}\]|[A-Z\d]\d?(?:\.\d{1,2})+\.?|[（(][\d一二三四五六七八九十]{1,3}[）)]|第.{1,6}[条章节]|Item \d+[A-C]?\.|[⁰¹²³⁴-⁹]+'

caption: '(?:Table|TABLE|Tab\.|Exhibit|EXHIBIT|Figure|FIGURE|Fig\.|Chart|附?[表图])\s?(?:[A-Z]{0,2}[.-]?\d+(?:[.-]\d+)*[a-z]?|[IVXL]+\b|[一二三四五六七八九十]+)(?!\s+[a-z]|[\d,)]|\.\d|[是中为给列显所])'
continued: '(?i)\(?\b(?:continued|cont(?:\.|.?d\b))|续表|[(（]续[)）]'
table_note: '(?i)(?:sources?|notes?|资料来源|来源|注)\s?\d?\s?[:：]'

# A line of a form or a fact sheet: a name, a colon and a value.
field: '[^\W\d][^:：.。,，]{0,30}(?:: |：)\S|\d{4}年[^:：.。,，]{0,20}：\S'

sentence_end: '[.!?:;。！？：；]["”’)）]?[⁰¹²³⁴-⁹]*$'

# A label that ends so goes on in the next line.
unfinished: '(?i)(?:[,，、&/-]|\b(?:and|or|of|for|to|in|on|by|from|the|with|at|per|net of))$'

# First halves that keep their hyphen at the end of a line, unless the document also spells the word solid.
hyphenated: '(?i)non|self|well|cross|anti|semi|quasi|ill|all|half|long|short|high|low|full|third|twenty|thirty|forty|fifty'

page_number: '(?i)[-–—\s]*(?:page\s*|p\.\s*|第\s*)?(?:[A-Z]{1,2}\s?[-–]\s?)?(?:\d{1,4}|[ivx]{1,6})(?:\s*页)?(?:\s*(?:of|/|[,，]?\s*共)\s*\d+\s*页?)?[-–—\s]*'

page_word: '(?i)(?:\bpage|\bp\.|[第|·•])\s*$'

# What publishers and libraries print in a margin.
# A line that credits a table or a figure belongs to the page, wherever it stands.
credit: '(?i)(?:(?:data )?sources?|notes?|(?:资料|数据)?来源|注) ?[:：]'
imprint: '(?i)https?://|www\.|\bdoi\b|©|\bcopyright\b|all rights reserved|download(?:ed (?:from|by)| date)|\bISSN\b|\bvol(?:\.|ume) ?\d|arXiv:'

# Type whose own level strokes run together into what looks like a strike.
own_stroke: '^[-+–—=#4.,一十丰\s]+$|[a-z]—[a-z]'

# Chinese headings are set in a black face, which no flag calls bold.
bold_font: '(?i)bold|SimHei|Heiti|黑体'
math_font: '(?i)CMMI|CMSY|CMEX|MSBM|MSAM|Math|MTMI|MTSY|MT.?Extra|[tp]x(?:mi|sy|ex)|Euclid'
hanging_font: '(?i)CMEX|[tp]xex|MathExtension'
math_sign: '[=≈≠≤≥<>∑∏∫√∈⊂≡→∝]'
equation_number: '[(（][A-Z]?\.?\d{1,3}(?:[.-]\d{1,3})*[a-z]?[)）]'

# Titles and authors that programs fill in.
placeholder: '(?i)^(?:microsoft \w+ - |untitled|unspecified$|unknown$|anonymous$|admin(?:istrator)?$|user$|document\d*$|slide \d|powerpoint pres|openpyxl|python-(?:docx|pptx)|steve canny$|apache poi|sheetjs|php(?:excel|word|spreadsheet)|unknown creator|word document$|(?:microsoft office|windows) user$)|\.(?:docx?|pdf|indd|qxd|qxp|dvi|tex|xlsx?|pptx?|wpd|rtf|html?|fm)$'
