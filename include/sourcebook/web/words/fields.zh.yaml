"{field}: {fault}": "{field}：{fault}"
fault_missing: 此项必填。
fault_string_too_short: 此项必填。
fault_string_too_long: 不能超过 {max_length} 个字符。
fault_greater_than_equal: 不能小于 {ge}。
fault_greater_than: 须大于 {gt}。
fault_less_than_equal: 不能大于 {le}。
fault_int: 请填写整数。
fault_float: 请填写数字。
fault_date: 请填写日期，例如 2025-03-31。
fault_literal: 请从列出的值中选择。
fault_other: 无法使用这个值。

field_answer: 答案
field_arguments: 命令
field_as_of: 截至日期
field_confidence: 置信度
field_copies: 连同副本
field_dag: 流程
field_decision: 决定
field_depth: 链接深度
field_document: 文档
field_effective: 生效日期
field_every: 刷新频率
field_evidence: 证据
field_expires: 失效日期
field_file: 文件
field_files: 文件
field_into: 归并到
field_kind: 类型
field_mark: 评价
field_name: 名称
field_note: 理由
field_plan: 计划
field_policy: 证明标准
field_published: 发布日期
field_q: 搜索内容
field_query: 搜索内容
field_question: 问题
field_relation: 关系
field_report: 报告
field_revision: 修订版
field_ruling: 裁定
field_score: 评分
field_stars: 星级
field_status: 状态
field_tags: 标签
field_target: 地址
field_task: 任务
field_term: 术语
field_tier: 级别
field_title: 标题
field_type: 类型

upload_waiting: 读取中…
upload_added: 已添加
upload_changed: 新版本
upload_unchanged: 正文与此前相同
upload_refused: 被拒
upload_skipped: 没有可读取的内容
amended: 已被修订

# What the audit log calls a change.
add pitfall: 记录误区
add source: 添加来源
admit first person: 授权首位用户
ask: 提问
cancel: 取消运行
check draft: 核查文稿
check index: 检查索引
correct cell: 更正单元格
deepen section: 深入章节
extend matrix: 扩展矩阵
refresh study: 刷新专题
subscribe: 关注文档或来源
watch study: 关注专题
clarify: 补充问题
correct document: 更正文档
decide conflict: 裁定冲突
decide term: 处理术语
decision refused: 裁定被拒绝
edit source: 修改来源
ingest: 导入
judge evidence: 评价证据
learn: 启动学习
mark report: 评价报告
people add: 添加人员
people remove: 移除人员
purge document: 清除文档
rebuild index: 重建索引
refresh source: 刷新来源
remove authority: 移除评分
remove memory: 删除记忆
remove source: 移除来源
remove watch: 停止关注
rule on dispute: 裁定异议
run refused: 运行被拒绝
set authority: 设置评分
switch lesson: 开关经验
undo term decision: 撤销术语决定
upload: 上传
upload version: 上传新版本
watch question: 关注问题
withdraw mark: 撤回评价
withdraw opinion: 撤回意见

A new version: 新版本
A file of any name. The document keeps its tier, tags and earlier versions.: 文件名不限。文档的级别、标签和以前的版本都会保留。
Add it to the dictionary: 加入词典
All documents: 全部文档
An objection to this report was upheld.: 对本报告的异议已被采纳。
As before, else unrated: 沿用原级别，否则未评级
Done.: 已完成。
Edit: 修改
Former copies: 曾经的副本
An earlier version of each has this text. They have since been rewritten, so they are not purged with it.: 这些文档的早期版本含有相同文本，但此后已被改写，因此不会随本文档一起清除。
Identical copies: 完全相同的副本
It failed. Airflow has the log.: 运行失败，日志见 Airflow。
No document has these tags or this source.: 没有带这些标签或来自该来源的文档。
No file lies in the inbox.: 收件夹中没有文件。
No relation is stated of it, but these documents name it. Once it is in the dictionary, the graph links them.: 没有关于它的关系陈述，但以下文档提到了它。加入词典后，图谱会把它们关联起来。
Overturn: 改判
Purge it and its copies: 连同副本一起清除
Sign out: 退出登录
The version before it stays in use.: 此前的版本继续使用。
Their text stays in the library unless they are purged too.: 若不一并清除，其正文仍会留在资料库中。
This erases every version of each for good, from reports too.: 这将永久清除每份文档的所有版本，包括报告中的引文。
Uploads: 上传记录
Your question, with what it is about: 你的问题（请写明对象）
being refreshed…: 刷新中…
ruled wrong: 已裁定有误
see the notice: 查看通知
taken back: 已撤销
"Working: {done} of {total} steps…": 进行中：{done}/{total} 步…
page {page} of {pages}: 第 {page} 页，共 {pages} 页
