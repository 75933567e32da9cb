# Chinese is in simplified characters: text is folded to them first.

# Too common to tell passages apart. Negations and modal verbs that carry a rule (not, must, shall) stay searchable.
# Stored indexes were built without these, so a change here needs a new index.
unsearched:
  en: >-
    a about an and are as at be been being but by did do does for from had has have how i if in into is it its me of on
    or our s so such than that the their them then there these they this those to was we were what when where which who
    whom whose why will with would you your
  zh: 的 了 是 在 和 与 及 或 吗 呢 吧 啊 么 什么 哪 哪个 哪些 多少 怎么 如何 为什 请问

# Words that say nothing of what a sentence is about.
function_words:
  en: >-
    a about after all also am an and another any are as at be been before being between both but by called can could d did
    didn do does doesn don during each for from had has have he her here him his how i if in into is isn it its kind ll long
    many may me might much must my name named no not of on one or other our out over per please re s shall she should so some
    such t tell than that the their them then there these they this those through to type under up upon us use used uses ve was
    wasn we were what when where whether which while who whom whose why will with within would you your actually currently
    according explain describe give list show compare
  zh: >-
    的 了 是 在 有 和 与 及 或 为 于 被 把 将 对 从 到 由 以 之 其 该 这 那 个 些 着 过 地 得 所 都 也 又 还 就 而 并 中 上 下 里 后 时 内 会
    能 要 吗 呢 呀 啊 吧 请 请问 可以 一个 一些 一种 一般 主要 具体 分别 现在 目前 曾 曾经 他 她 它 他们 它们 我 我们 你 叫 叫做 名字 称为 进行
    属于 位于 共有 总共 一共 年 年度 大约 大概 多少 什么 怎样 如何 各 共 做 来 去 用 样 指 是否 能否 是不是 有没有 实际
    哪 哪个 哪些 哪里 谁 怎么 为什么 多久

# Forms of one word that the stemmer does not bring together.
irregular_forms:
  en: [begin began begun, break broke broken, bring brought, build built, buy bought, child children, choose chose chosen,
    come came, die died, draw drew drawn, fall fell fallen, find found, forbid forbade forbidden, give gave given,
    grow grew grown, hold held, keep kept, know knew known, lead led, lose lost, make made, man men, mean meant, meet met,
    pay paid, person people, rise rose risen, run ran, say said, sell sold, send sent, sing sang sung, speak spoke spoken,
    spend spent, take took taken, teach taught, win won, withdraw withdrew withdrawn, woman women, write wrote written]

# A bound, such as "no more than", denies nothing.
negation:
  en: ['\b(?:not|no(?![.] ?\d| (?:later|more|less|fewer|earlier))|never|neither|nor|none|cannot|\w+n[''’]t)\b']
  zh: ['不(?!超过|少于|低于|高于|得超过|得少于|得低于|得高于|同|仅|但|断|过|少|久|错)', '没(?!收)', '未(?!来|成年)', '无(?!线|论|锡)', 禁止, 严禁, 并非, 勿]

# Capitals before a number that date or measure something, and identify nothing.
not_identifier: '(?:fy|cy|q|h|usd|eur|gbp|rmb|cny|us)\W?\d'

# What numbers a thing: "version 3.11". Any capitalised word does too.
labels:
  en: line version release article section clause chapter class type phase model table figure grade level tier stage part
numbered:
  zh:
    - '第(?P<number>{number})(?P<label>[类条章节届期代版级款项季批])'
    - '(?P<number>{number})(?P<label>号[线楼馆])'
# Common nouns that jieba tags as names.
not_names:
  zh: 城市 东西 地方 国家 国际 中心 市区 当地 海外

# Languages that their script gives away, most telling first: Japanese also uses Chinese characters.
scripts:
  ja: '[ぁ-ヿ]'
  ko: '[가-힣]'
  zh: '[一-鿿]'
english: '\b(?:the|of|and|to|is|are|for|that|with|on|at|by|from|be|it|this)\b'
