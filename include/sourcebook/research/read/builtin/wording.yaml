# How English and Chinese ask and answer. A cue is a list of regular expressions, which ignore case and match whole words.
# Chinese is in simplified characters: text is folded to them first. No cue may name a topic.

# ---- Questions

end: ['[?？.。!！ ]*$']

# What a question wants. The first that matches wins.
wants:
  choice: ['^(?:is|are|was|were|do|does|did|should|will|has|have)\b[^,]* or (?!not\b)', 还是]
  yes_no:
    - '^(?:(?!wh|how)[^,]{1,80}, |(?:under|in|for) (?:(?!wh|how)\S+ ){1,5})?(?:is|are|was|were|do|does|did|can|could|may|must|should|shall|will|would|has|have|had)(?:n[''’]t)?(?= )(?! you (?:tell|say|explain|list|give))'
    - '^(?!.*(?:什么|哪|谁|多少|多久|怎|几(?!乎))).*(?:吗%end%|是否|能否|可否|有无|(?P<twice>[一-鿿])不(?P=twice)|有没有)'
  reason: [why, for what reason, 'what (?:is|was) the (?:main )?(?:reason|cause|purpose)',
    '(?<![类名称作成改定选封评译分])为(?:什么(?!时候)|何(?!%end%))', 为啥, '(?:目的|原因)是', '(?:什么|何种?)(?:原因|目的|考虑)', '因为?什么', 因何]
  percent: ['(?:what|which) (?:minimum |maximum )?(?:percent|percentage|share|proportion|fraction)', '百分之(?:多少|几)', '(?:多[大少]|什么)比例',
    '(?:比例|比重|占比|份额|百分比|率)(?:是|为|有|达?到?)多少']
  money:
    - '^what (?:does|do|did|will|would) .* cost'
    - 'how much\b.*\b(?:costs?|pay|paid|charged?|spen[dt]|invest(?:ing|ed)?|fares?|fees?|worth)'
    - '^what(?: is| was| are| were|.?s) (?:(?!(?:of|for|in|on|to|that|with)\b)\S+ ){0,5}(?:price|cost|fee|fare|fine|revenue|salary)s?(?= (?:of|for|in|at|on|to)\b|%end%)'
    - '多少(?:钱|[万亿]?美?元)|(?:价格?|费用?|投资额?|收入|营收|罚款|金额|利润)(?:是|为|有|达到?)?多少'
  time: ['what time(?! period| frame)', 几点]
  year: ['(?:what|which) year', '哪一?年', 何年, 什么年份]
  duration: [how long, how old, 'how many (?:second|minute|hour|day|week|month|year)s', 多久, 多长时间,
    '(?:多少|几)个?(?:年|天|日|小时|分钟|工作日|周|岁)', '(?:多少|几)个月', '(?:期限|时限)%end%']
  date: ['^(?:(?:since|until|by|from) )?when(?! .*\b(?:what|who|which|how)\b)', '(?:what|which) (?:date|day|month)', 'when%end%',
    '什么(?:时候|时间)', 何时, '哪一?天', 几月, 哪个月, '(?:时间|日期)是', '哪一?段?时[期间]']
  count: [how many, how often, how frequently, '(?:what (?:is|was) the )?(?:maximum|minimum|total|average) number of', '多少(?=[一-鿿])', '(?<!哪)几(?!乎|何|内亚)']
  amount: ['how (?:much|far|tall|high|big|large|wide|deep|heavy|fast)', 多少, '多[大高长宽深远重快厚]']
  definition: ['what (?:does|do) .* mean', what is meant by, definition of, 'how (?:is|are|does) .* defined?', '^define',
    是什么意思, 什么是, 的定义, 如何定义, '指的?是?什么', 何谓]
  person: ['^who(?:m|se)?', 'whom?%end%', 谁, '哪一?位', 什么人, 哪家]
  place: ['^where', 哪里, 哪儿, 何处, 何地, 什么地方, '在哪%end%']
  manner: ['^how', what happens, 如何, 怎么, 怎样]
asking:
  en: ['how (?:many|much|long|old|often)', 'what[''’]?s', what, which, who, whom, whose, when, where, why, how]
  zh:
    - 什么(?:时候|时间|地方|样的?|意思|原因)
    - (?<![类名称作成改定选封评译分])为(?:什么|何)|为啥|因何|多长时间|怎么样?|怎样的?|如何|何[时处地年种人]
    - 哪[一几两三四]?[个些里儿位年天种类部家所座条支项款次首本国]?
    - 多少个?|多[久大高长宽深远重快厚]|几(?!乎|何|内亚)[个点]?|什么|啥|谁
# Words that only say what kind of answer is wanted, and that a source need not repeat.
wanted_words:
  en: [OK, '(?:(?<=what )|(?<=which ))(?:year|time|date|day|month|share|percentage)', stands? for, 'mean(?=%end%)', happens]
  zh: ['(?:(?<=多少)|(?<=多少个)|(?<=几))(?:钱|天|年)', 能不能, 可不可以, 要不要, 会不会]
several:
  en: ['(?:what|which) (?:are|were)', '(?:what|which) (?:\w+ ){0,2}\w+[^s\W]s (?:are|were|do|does|did|have|can|must|should|may)', '^(?:list|name)',
    '(?:what|which) (?:kinds|types|sorts)']
  zh: [哪些, '哪[几两三四]', 有什么, 都有]
series: {en: [',', and, or, ';']}
# The question is asked of every one of some things.
each: {en: ['(?:each|every) (?!other|day|week|month|year)\w+'], zh: ['各[个项家]?(?=[一-鿿])']}
distributive: {en: [each, every, per, all, any], zh: [每, 各, 均]}
# It sets two things side by side, which one sentence seldom does.
comparing:
  en: ['compare[ds]?', versus, 'vs\.?', 'what (?:has |did .* )?changed?', 'differ(?:s|ence)?', 'how many times (?:\w+er|more|as)', by how (?:many|much)]
  zh: ['[和与及、].*(?:分别|各)(?:是|为|有)', '(?:什么|啥|哪些|何)(?:变化|区别|不同)', '的(?:多少|几)倍', 相比, 对比]
# It asks a second thing, which the planner could not take apart from the first.
asking_again: {en: ['\b(?:wh\w+|how)\b.*, and (?:(?:in|on|at|by|since) )?(?:what|which|who|when|where|why|how)']}
# It describes something in the place of naming it.
describing: {en: ['the (?:\w+ ){1,2}(?:that|which|who) \w+(?:ed|s|t)']}
# What sum a question names. The first that matches wins.
sums:
  percent_change:
    - '(?:percent(?:age)?|%) (?:change|increase|decrease|growth|difference|decline)|growth rate|by what percent(?:age)?'
    - '增长率|增幅|降幅|(?:增长|下降|增加|减少)了?百分之'
  change: ['(?<!% )changed?', 'increased?', 'decreased?', 'declined?', grow, 'rise', 'fall', 增加, 减少, 增长, 下降, 变化]
  difference: [difference, 'how (?:many|much) (?:more|higher|larger)', 相差, 差额]
  average: ['(?<!weighted[ -])average', mean, 平均]
  share: ['as an? (?:percentage|proportion|share|fraction) of', '(?:percentage|proportion|share) of(?=.* (?:in|to|of|is|was|are|were) )', 占]
  ratio: ['ratio of', 多少倍, 几倍]
  total: [sum, total, combined, altogether, 合计, 总共, 之和, 一共]
# What parts the two operands of a sum.
operand_break: {en: [and, to, versus, over, than, is, was, are, were, 'as an? \w+ of', 'in(?= total)'], zh: [和, 与, 比, 占]}
year_range: {en: ['\d{4} ?(?:to|through|[-–]) ?\d{4}'], zh: ['\d{4}年?[至到]\d{4}']}
# "In which year was it less than 100?" asks for no extreme.
threshold: {en: [than], zh: [于]}
extremes:
  most: [larger, largest, higher, highest, greater, greatest, more, most, bigger, biggest, '[最更较][高多大]']
  least: [smaller, smallest, lower, lowest, less, least, '[最更较][低少小]']
# Words of a question about a table that name no row or column.
unlabelled: {en: amount value number figure year years period company nominal net total respective, zh: 金额 数量 数额}

# ---- Answers

because: {en: [because, since, due to, owing to, so that, in order to, 'to (?:avoid|prevent|ensure|allow|reduce)', reason, therefore, thus],
  zh: [因为, 由于, '(?<![原基])因(?![而素])', 原因, 为了, '^(?:第\S+条 ?)?为', 旨在, 所以, 导致, 目的]}
# Answers that fit a kind of question without holding a number.
unnumbered:
  money: ['free(?: of charge)?', 'no (?:charge|cost|fee)', nothing, 免费, '不收取?费用?']
  percent: [half, 'thirds?', 'quarters?', all, none, '[一二两三四五六七八九][成折]', 一半, 半数]
  count: [none, single, both, 'dozens?', twice, once, '(?:hour|dai|week|month|year|annual)ly', '(?:every|each) \w+', unlimited,
    any number, '\w*(?:dred|sand|lion)s?', 不限]
  duration: ['an? (?:hour|day|week|month|year|decade|century)', '(?:decade|centurie|year)s', until, indefinitely, 永久, 长期]
  time: [dawn, dusk, sunrise, sunset]
  year: ['\d{2,4}s?', '[元一二三四五六七八九十]年']
  date: ['\d+', before, after, during, when, whenever, while, since, until, once, if, unless, upon, following, prior, ago,
    'centur(?:y|ies)', era, age, period, '(?:time|\w*day|week|month|year)s?', early, late, spring, summer, autumn, winter,
    '[元一二三四五六七八九十]年', 世纪, 年间, 时期, 年代]
# Numbers that count nothing: an ordinal, a reference, an item's number, and "一个", which is more often "a" than "one".
no_figure:
  any: ['(?<=\[)\d+', '^\(?\d+[.)] ', '(?:(?<=section )|(?<=table )|(?<=figure )|(?<=RFC ))\d+']
  zh: [第, '一[个位名条座种家部次项支只场](?!月)']
# After a figure that only says when a rule does not apply.
excepted: {zh: ['[^，。；]*(?:除外|不在此限)']}
# What belongs to a figure, before it and after it.
bound_before:
  en: [about, around, roughly, approximately, nearly, almost, over, under, '(?:no|not) (?:more|less|fewer|later) than',
    '(?:more|less|fewer) than', 'at (?:least|most)', up to, '[~<>≤≥]']
  zh: ['大?约', '将?近', '不?得?(?:超过|少于|低于|高于)', 逾, '至[少多](?:为|有)?']
bound_after:
  en: ['(?:in|for|from|to) (?:each|every) \w+', 'per \w+', 'an? (?:hour|day|week|month|year)', each, 'or (?:more|less|fewer|older|younger|later)']
  zh: ['以[上下内]', 左右, '/[一-鿿]']
range: {en: [to, '[-–—~]'], zh: [至, 到, '[～－]', 以上]}
# What joins a subject to its answer, and is no part of either.
linking: {zh: ['(?:[是为于在有了给至到由被]|位于|名为|称为|叫做)+']}
# A sentence that opens so speaks of the one before it.
pointing: {en: ['^(?:it|its|they|their|this|these|he|his|she|her|such|the (?:former|latter))'], zh: ['^(?:[该其此这他她它]|前款|上述)']}
illustration: {en: ['^(?:as an example|for example|for instance|suppose|imagine)'], zh: ['^(?:例如|比如|假设)']}
# A text's own date, put before it by a search engine or an agency.
dateline: ['[A-Z][a-z]{2,8}\.? \d{1,2}, \d{4} (?:\.\.\.|[…·—–-]) ']
# A page's header or footer in plain text: words that are pushed to the margins.
spaced_out: ['\S {6,}\S.*[^.:;]$']
item_marker:
  any: ['[-*+•◦▪·●■]\s+', '(?-i:o) {2,}', '\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]\s+']
  zh: ['[（(][\d一二三四五六七八九十]{1,3}[）)]\s*', '[\d一二三四五六七八九十]{1,3}、\s*']
clause_number: {zh: ['第[\d零〇一二三四五六七八九十百千]+条\s+']}
question_mark: {en: ['Q(?:uestion)?\d*[:.] *'], zh: ['问[：:] *']}
answer_mark: {en: ['A(?:nswer)?\d*[:.] *'], zh: ['答[：:] *']}

# ---- Tables

# A header or a caption that gives a unit or a scale: "Capacity (MWh)", "in thousands".
header_unit: {en: ['(?<=[(\[])[^()\[\]]{1,16}(?=[)\]]\s*$)', '(?<=^unit: ).+', '(?<=^units: ).+'], zh: ['(?<=（)[^（）：]{1,8}(?=）\s*$)', '(?<=单位[：:])[^\s）)]+']}
scale: ['(?:in (?:[A-Z$£€]{1,3} )?|\(|[$£€] ?)(?:thousand|million|billion)s?', '(?:[$£€][''’]?|[(''’])(?:000s?(?!\d)|m|bn)']
scales: {thousand: 'thousand|000', billion: 'billion|bn', million: m}
total_row: {en: [total], zh: ['[合总小]计']}
question_column: {en: ['questions? \|'], zh: ['问题 \|']}
answer_column: {en: [answer, reply, response], zh: [答案, 回答, 答复, 解答]}
# Rows that a table's scale does not hold for.
unscaled: [per, '%', 'percent(?:age)?', rate, ratio, margin, price, years]

# ---- Scope: what a statement holds for

days:
  monday: ['mondays?', '(?:周|星期)一']
  tuesday: ['tuesdays?', '(?:周|星期)二']
  wednesday: ['wednesdays?', '(?:周|星期)三']
  thursday: ['thursdays?', '(?:周|星期)四']
  friday: ['fridays?', '(?:周|星期)五']
  saturday: ['saturdays?', '(?:周|星期)六']
  sunday: ['sundays?', '(?:周|星期)[日天]']
  holiday: ['holidays?', 节假日]
day_groups:
  monday tuesday wednesday thursday friday: ['weekdays?', '(?<![个\d])工作日']
  saturday sunday: ['weekends?', 周末, 双休日]
  monday tuesday wednesday thursday friday saturday sunday: [every day, 每天]
day_range: {en: ['day (?:to|through|[-–]) \w+day'], zh: ['[至到](?:周|星期)']}
parts_of_year:
  h1: [first half, H1, 上半年]
  h2: [second half, H2, 下半年]
  q1: [first quarter, Q1, 一季度]
  q2: [second quarter, Q2, 二季度]
  q3: [third quarter, Q3, '(?<!前)三季度']
  q4: [fourth quarter, Q4, 四季度]
  whole: ['full[- ]year', 全年]
relative_years: {"0": [this year, 今年], "-1": [last year, 去年, 上年], "1": [next year, 明年]}
# After a model's number, it names another model.
variant: {en: [Pro, Plus, Max, Mini, Lite, Ultra, XL, SE], zh: ['(?:增强|专业|青春|标准|旗舰)版']}
# A sentence with only the one does not answer a question about the other.
opposites:
  'opens?|开[馆门]': 'closes?|shuts?|闭馆|关门'
  'maximum|at most|最多|最高|上限': 'minimum|at least|最少|最低|下限'
  'first|earliest': 'last(?! (?:year|month|week))|final'
  'largest|biggest|highest|longest|最大': 'smallest|lowest|shortest|最小'
  'increased?|rise|rose|grow|grew|增长|上升|增加': 'decreased?|fall|fell|declined?|下降|减少'
  'wins?|won': 'loses?|lost'
  'north(?:ern)?': 'south(?:ern)?'
  'east(?:ern)?': 'west(?:ern)?'
  'import(?:s|ed)?|进口': 'export(?:s|ed)?|出口'
  'primary': 'secondary'
basis:
  target: ['(?:a|the|its|their|our) (?:\w+ )?(?:target|goal) (?:of|for|is|was)', '(?:aims?|aimed|aiming|plans?|planned|planning|intends?|hopes?|pledged?) to',
    'aim(?:s|ed|ing)? (?:for|at)', '(?:targets|targeting) (?=[\d$£€])', 目标, 力争, '计划(?!生育|经济)', '拟(?=[建于在投新])']
  projected: ['(?:is|are|was|were) (?:expected|projected|forecast|predicted|likely) to', 'forecasts?', expects, 'predicts?', 预计, 预测, 有望]
  measured: ['actual(?:ly)?', measured, recorded, achieved, reached, 'totall?ed', audited, 实际, 实测, 据统计]
asks_basis:
  target: ['targets?', 'goals?', 'aims?', 'plan(?:s|ned)?', 'intend(?:s|ed)?', 目标, 计划, 打算]
  projected: ['expect(?:s|ed)?', projected, projection, 'forecasts?', 'predict(?:s|ed)?', 预计, 预测]
  measured: ['actual(?:ly)?', measured, 'achieved?', did, was, were, so far, 实际, 实测, 去年]
modality:
  must_not: ['(?:must|shall|may|can) ?(?:not|never)', 'not (?:be )?(?:allowed|permitted)', prohibited, forbidden, banned,
    不得, 禁止, 严禁, 不准, 不允许, '不可以?', 不应, 不能]
  must: [must, shall, '(?<!not )required to', '(?:has|have) to', mandatory, 必须, 应当, '(?<!无)须']
  may: ['(?-i:may|MAY)', can, allowed, permitted, optional, 可以, 允许, 有权]
# Who has a duty or a right.
bound_party: {zh: ['(?<![^，。；])[^，。；]{2,20}?(?=应当|必须|不得|可以)']}
condition:
  en: ['(?:only )?(?:if|when|provided that|as long as|subject to) [^,;.]+', '(?:at|after|above|below) -?\d[\d,.]* ?(?:°[CF]|degrees(?: Celsius)?)']
  zh: ['(?:如果|若|如(?=[有需遇因])|只有|仅限)[^，。；]+', '在[^，。；]+(?:情况|条件)下', '(?<![^，。；])[^，。；]+的(?=，)']
exception:
  en: ['(?:except|unless|excluding|other than|apart from|save for) (?:[^;.]|\.\d)+']
  zh: ['除(?![了去夕])[^，。；]+外', '(?<![^，。；])[^，。；]+(?:除外|不在此限|不计算在内)', '除非[^。；]+']
region:
  en: ['(?:(?<=\bin )|(?<=\bacross )|(?<=\bthroughout ))(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+)*)(?![''’]s| ?\d)']
  zh: ['(?:^|(?<=[在于，。、\s]))(?![本该全各我在于])[一-鿿]{2,3}?(?:省|市(?!场|民)|自治区|县)']
