accurate: 准确
outdated: 已过时
wrong: 有误
upheld: 异议成立
dismissed: 异议不成立
memory_conclusion: 已确认
memory_conflict: 已裁定的冲突
memory_pitfall: 易错点
exact_match: 同时精确匹配关键词
by_subject: 同时通读有关主体的内容
other_language: 同时检索另一种语言
authoritative_sources: 同时检索权威来源
whole_library: 同时检索整个资料库
outside_sources: 同时查询外部服务
rule: 规则
hint: 提示
dropped: 已弃用
switched_off: 已关闭
soon_effective: 即将生效
answer_changed: 答案有变
status_changed: 状态有变
validity_changed: 效力有变
missing_edition: 不存在的版本
superseded_value: 已被取代的数值
absent_entity: 不存在的实体
saved_case: 已存用例
kind_fact: 事实
kind_parts: 多问
kind_comparison: 比较
kind_chain: 多跳
kind_why: 原因
kind_definition: 定义
kind_timeline: 时间线
kind_brief: 简报
kind_graph: 关系
kind_clues: 多条线索
kind_reporting: 各来源的说法
kind_sourced: 指定来源
kind_lacking: 库中没有的来源
kind_yes or no: 是非
kind_specification: 规格
kind_market: 市场
kind_regulation: 法规
kind_supply chain: 供应链
kind_roadmap: 路线图

Learning: 学习
Watching: 关注
Lessons and weights: 经验与权重
Team memory: 团队记忆
Trap questions: 陷阱题
Standing questions: 长期关注的问题
What changed: 变动
Right answer: 正确答案
The library holds no answer: 资料库中没有答案
"The team's ratings weighed its source by {weight:+.2f}.": 团队评分给其来源的权重为 {weight:+.2f}。
Rate this evidence: 给这条证据评分
"{count} of 5 stars": "{count} 星（满分 5 星）"
Correct: 更正
As it is: 不变
Confidence: 置信度
Is this report right?: 这份报告对吗？
"outdated: fetch its sources again": 已过时：重新抓取来源
It is wrong: 报告有误
Send to review: 提交复核
Note a pitfall: 记下易错点
What to beware of: 需要注意什么
Watch this question: 关注这个问题
evidence changed: 证据有变
"The report said:": 报告的答案：
Reports marked wrong: 被标为有误的报告
no answer: 没有答案
Uphold: 异议成立
Dismiss: 驳回
No objection waits for a ruling.: 没有待裁定的异议。
Similar questions are told of these, and read their sources again. A memory is never evidence itself.: 遇到相似的问题时会提示这些记忆，并重读其来源。记忆本身从不作为证据。
Forget: 删除
The report stays.: 报告会保留。
No memory matches.: 没有匹配的记忆。
Mark a report accurate, settle a conflict or note a pitfall, and it is remembered here.: 把报告标为准确、裁定冲突或记下易错点后，都会记在这里。
Watch: 关注
Changes show here only. To have them sent, set alerts in sourcebook.yaml.: 变动只在这里显示。如需推送，请在 sourcebook.yaml 中设置 alerts。
last asked {day}: 最近一次提问 {day}
Its first answer is on the way…: 正在获取第一份答案…
Before: 此前
After: 此后
The library was empty.: 当时资料库是空的。
Stop watching: 取消关注
Its reports stay.: 其报告会保留。
A standing question is asked again when its sources change, and tells you only when the answer does.: 来源变动时会重新回答所关注的问题，只有答案变了才通知你。
Reports whose evidence changed: 证据已变动的报告
Every stored report's evidence still stands.: 所有已存报告的证据都依然有效。
Documents since {day}: "{day} 以来的文档"
This digest is sent every Monday.: 这份摘要每周一发送。
To be sent this digest every Monday, set learning.digest in sourcebook.yaml.: 如需每周一收到这份摘要，请在 sourcebook.yaml 中设置 learning.digest。
Lessons: 经验
A rule adds its search to the first round. A hint is tried first when that round fails.: 规则会在第一轮就加上它的检索；提示则在第一轮没有结果时优先尝试。
Lesson: 经验
Kind of question: 问题类型
Confirmations: 确认次数
Uses: 使用次数
Last used: 最近使用
Switch off: 关闭
Switch on: 开启
Lessons are drawn from every 20 runs of a kind.: 同类问题每满 20 次运行总结一次经验。
Source weights: 来源权重
From -1 to 1. They order sources that answer about equally well, and change neither trust nor validity.: 取值从 -1 到 1，只用于给回答得同样好的来源排序，不改变可信度和效力。
Weight: 权重
People who rated: 评分人数
Rate the evidence in a report, and its source shows here.: 给报告中的证据评分后，其来源会显示在这里。
Staleness risks: 有过时风险的来源
corrected on {count} questions, so it is refreshed first: 在 {count} 个问题上被更正，因此优先刷新
Confirmed plans: 已确认的计划
Saved evaluation cases: 已存的评测用例
Records of runs: 运行记录
Each week, questions made from the library try to draw a wrong answer. The saved evaluation cases are asked with them.: 每周用资料库自身生成的问题试探是否会答错，并一同运行已存的评测用例。
Ask them now: 立即运行
"{passed} of {asked} passed": "{asked} 题中通过 {passed} 题"
a drop: 下降
They are first asked a week after the library's first document.: 资料库有了第一份文档一周后首次运行。

Fewer trap questions pass: 陷阱题的通过率下降
? "`sourcebook learning list` names those that fail. Look for a new source, setting, model or lesson."
: "`sourcebook learning list` 会列出未通过的题目。请检查是否有新的来源、设置、模型或经验。"
