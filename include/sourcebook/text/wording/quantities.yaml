# The code fills in {hour} and {minute}.
times:
  en:
    - '{hour}(?:[:.]{minute})? ?(?P<half>[ap]\.m\.|[ap]m)'
    - '{hour}:{minute}(?::\d\d)?'
    - '(?:12 )?(?P<half>noon|midday|midnight)'
  zh: ['(?P<half>凌晨|早上|上午|中午|下午|傍晚|晚上|晚)?{hour}(?::|[点时](?!间|代|期))(?:(?P<thirty>半)|{minute}分?|整)?']
not_times: {zh: 一点 一时 两点}
afternoon: {en: [pm, p\.m\., noon, midday], zh: [下午, 傍晚, '晚上?']}
before_dawn: {en: [am, a\.m\., midnight], zh: [凌晨]}

numerals:
  en: {zero: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
    twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19, twenty: 20,
    thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}
scales:
  en: {hundred: 1e2, thousand: 1e3, million: 1e6, mn: 1e6, billion: 1e9, bn: 1e9, trillion: 1e12}
  zh: {万亿: 1e12, 亿: 1e8, 千万: 1e7, 百万: 1e6, 万: 1e4, 千: 1e3}
money_scales: {k: 1e3, m: 1e6, b: 1e9}
roughly:
  en: [about, around, roughly, approximately, nearly, almost, some, over, more than, an estimated, '~']
  zh: ['大?约', '将?近', '(?<![不得])超过', 逾]
or_so: {zh: [多, 余, 左右]}
minus: {en: [minus], zh: [零下, 负]}
# The first of "五至十日" is a number, although no unit follows it.
range: {zh: ['[至到][\d一二两三四五六七八九十]']}
# Four digits after one of these are no year.
numbering:
  en: ['\b(?:rfc|pep|iso|iec|ieee|bcp|std|no\.|number|port|code|section|page|room)s?[ -]?', '#']
# A share is written denominator first: 百分之五, 三分之二.
share_of: {zh: [分之]}
denominators: {zh: {百: 100, 千: 1000, 万: 10000}}
# What follows a count. Chinese numerals are read as a number only before one of these, or a unit.
counters:
  zh: [人次, '[个位名人册本座条辆台家次项件种类只头张部所间层届场站枚颗艘架栋户份套篇卷集首支门节组倍号线期根片块匹棵章折辑幅笔起例床]']

# A symbol or word, then its currency's code and, for small change, its worth.
currencies:
  en: {US$: USD, HK$: HKD, A$: AUD, C$: CAD, $: USD, £: GBP, €: EUR, ¥: CNY, ₹: INR, USD: USD, GBP: GBP, EUR: EUR,
    CNY: CNY, RMB: CNY, JPY: JPY, CHF: CHF, Rs: INR, dollars: USD, dollar: USD, euros: EUR, euro: EUR, pounds: GBP, yuan: CNY,
    yen: JPY, rupees: INR, francs: CHF, p: GBP 0.01, pence: GBP 0.01, cents: USD 0.01}
  zh: {元: CNY, 元人民币: CNY, 人民币: CNY, ￥: CNY, 块: CNY, 角: CNY 0.1, 美元: USD, 欧元: EUR, 英镑: GBP, 日元: JPY, 港元: HKD, 港币: HKD,
    加元: CAD, 澳元: AUD, 韩元: KRW, 新台币: TWD}

# Units as pint names them, by kind of quantity. English words may take a plural -s.
percent_units:
  en: {"%": percent, percent: percent, per cent: percent}
  zh: {％: percent}
duration_units:
  en: {nanosecond: ns, microsecond: microsecond, millisecond: ms, ms: ms, second: second, minute: minute, min: minute, hour: hour, hr: hour, h: hour, day: day,
    working day: working_day, business day: working_day, calendar day: day, week: week, month: month, year: year,
    decade: decade, century: century, centuries: century}
  zh: {纳秒: ns, 微秒: microsecond, 毫秒: ms, 秒: second, 分钟: minute, 小时: hour, 个小时: hour, 天: day, 日: day, 个工作日: working_day, 工作日: working_day,
    个自然日: day, 个日历日: day, 周: week, 个月: month, 年: year, 周年: year, 岁: year, 周岁: year}
measure_units:
  en: {°C: degC, ℃: degC, °F: degF, degrees Celsius: degC, degrees Fahrenheit: degF, metre: m, meter: m, kilometre: km,
    kilometer: km, centimetre: cm, centimeter: cm, millimetre: mm, millimeter: mm, mile: mile, feet: foot, foot: foot, ft: foot,
    inch: inch, inches: inch, square metre: m**2, square meter: m**2, m²: m**2, m2: m**2, m³: m**3, sq m: m**2, km²: km**2, km2: km**2,
    square kilometre: km**2, square kilometer: km**2, square mile: mile**2, square feet: foot**2, sq ft: foot**2,
    hectare: hectare, ha: hectare, acre: acre, gram: g, kilogram: kg, milligram: mg, tonne: tonne, ton: tonne, t: tonne, lb: lb,
    litre: L, liter: L, millilitre: mL, ml: mL, gallon: gallon, watt: W, kilowatt: kW, megawatt: MW, gigawatt: GW,
    watt-hour: Wh, kilowatt-hour: kWh, megawatt-hour: MWh, gigawatt-hour: GWh, kilowatt hour: kWh, megawatt hour: MWh,
    gigawatt hour: GWh, volt: V, mph: mph, byte: B, octet: B, kilobyte: kB, KB: kB, megabyte: MB, gigabyte: GB, terabyte: TB}
  zh: {摄氏度: degC, 米: m, 公尺: m, 公里: km, 千米: km, 厘米: cm, 公分: cm, 毫米: mm, 英里: mile, 英尺: foot, 平方米: m**2,
    平方公里: km**2, 平方千米: km**2, 公顷: hectare, 亩: mu, 立方米: m**3, 立方英呎: foot**3, 立方英尺: foot**3, 英呎: foot, 克: g, 千克: kg,
    公斤: kg, 斤: jin, 英亩: acre, 毫克: mg, 吨: tonne, 升: L, 毫升: mL, 瓦: W, 千瓦: kW, 兆瓦: MW, 吉瓦: GW, 瓦时: Wh, 千瓦时: kWh, 兆瓦时: MWh, 吉瓦时: GWh,
    安时: Ah, 伏: V}
# Symbols that take an SI prefix, and may be divided by another: "kWh", "Wh/kg". Case matters.
symbols: Wh W Ah A V Hz Pa J N g m L B bit
