"A domain's authority and an author's expertise are two of the three parts of trust. An edit rescores what is stored.": 域名权威度和作者专业度是可信度三个组成部分中的两个。修改后，已存文档会重新评分。
A new version of a file with the same name: 作为同名文件的新版本
A stage failed.: 有一个阶段失败了。
A value here wins over what the source says, and survives a refresh. Empty it to go back.: 此处的值优先于来源所述，刷新后依然保留。清空即可恢复。
Add: 添加
"Language model: {calls} calls, {tokens:,} tokens": 语言模型：{calls} 次调用，{tokens:,} 个词元
Likeliest passages: 最可能的段落
Add a source: 添加来源
All sides stand: 各方说法均成立
All versions: 全部版本
Amended by: 修订文件：
Another sub-question: 新增子问题
Answer: 答案
Any: 不限
As of: 截至日期
As the source says: 以来源为准
Ask: 提问
Ask a question: 去提问
Ask again: 重新提问
Ask your sources: 向资料提问
Audit log: 审计日志
Author: 作者
Authority: 权威度
Back to the start: 返回首页
Chain of evidence: 证据链
Choose a node to read it.: 点击节点查看内容。
Claims: 论断
Clear the task in Airflow to resume; finished stages are kept.: 在 Airflow 中清除该任务即可继续，已完成的阶段会保留。
Conflicts: 冲突
Correct this document: 更正此文档
DAG run in Airflow: Airflow 中的 DAG 运行
Decide: 裁定
Decide in the review queue: 前往复核队列裁定
Document: 文档
Documents: 文档
Download: 下载
Download the original: 下载原件
Edit the plan: 修改计划
Effective: 生效日期
Empty a sub-question to drop it.: 清空子问题即可将其删除。
Entities: 实体
Evidence: 证据
Evidence graph: 证据图
Evidence {number}: 证据 {number}
Expertise: 专业度
Expires: 失效日期
Fetched: 抓取时间
Files: 文件
Filter: 筛选
"Folders must be inside: {folders}": 文件夹必须位于：{folders}
How it was made: 研究过程
Its documents retire.: 其文档将下线。
"Its source now:": 来源现状：
Kind: 类型
Last refresh: 上次刷新
Library: 资料库
Link depth: 链接深度
Main: 主导航
Name: 名称
Next: 下一页
Next refresh: 下次刷新
No conflict waits for a decision.: 没有待裁定的冲突。
No passage matches. Check the tags and the date.: 没有匹配的段落。请检查标签和日期。
No report matches.: 没有匹配的报告。
No reports yet.: 还没有报告。
Not allowed: 没有权限
Not found: 未找到
Nothing is rated, so each document's tier gives its authority.: 尚无评分，各文档的权威度由其级别决定。
Open conflicts: 未决冲突
Open the report: 打开报告
Open the source: 查看原文
Origin: 出处
Pages: 分页
People: 人员
Plan: 计划
Previous: 上一页
Published: 发布日期
Publisher: 发布方
Purge: 彻底清除
Question: 问题
Recency: 时效性
Recent reports: 最近的报告
Refresh: 刷新频率
Refresh now: 立即刷新
"Refused: {count}": 被拒：{count}
Remove: 移除
Removed: 移除日期
Replaced by: 取代文件：
Said, without confirmation, to be changed by: 自称取代或修改本文件（未经确认）：
Report: 报告
Reports: 报告
Research: 开始研究
Research run: 研究运行
Review: 复核
Run: 运行记录
Run this plan: 按此计划运行
Same origin: 同一出处
Save: 保存
Score, from 0 to 1: 评分（0 到 1）
Search: 搜索
Search for: 搜索内容
Section: 章节
Separated by commas: 以逗号分隔
Show more of the text: 显示更多正文
"Or a repository, a paper, a patent or a company's filings:": 也可以是代码仓库、论文、专利或公司申报文件：
"{file} at commit {commit}": "{file}（提交 {commit}）"
line {lines}: 第 {lines} 行
Site, feed or sitemap: 网站、订阅源或站点地图
Site, feed, sitemap or folder: 网站、订阅源、站点地图或文件夹
Skip to content: 跳到正文
"Skipped: {count}": 已跳过：{count}
Some of its sources have changed since this report was written.: 本报告写成之后，部分来源已发生变化。
Source: 来源
Sources: 来源
Standard of proof: 证明标准
Status: 状态
Sub-question: 子问题
Tags: 标签
That did not work: 操作未成功
The claims and evidence on this page, as a graph: 本页论断与证据的关系图
The library is empty.: 资料库是空的。
The server does not answer. Try again in a moment.: 服务器没有响应，请稍后再试。
This erases every version for good, from reports too.: 这将永久清除所有版本，包括报告中的引文。
This report has a later revision.: 本报告已有更新的修订版。
Tier: 级别
Timeline: 时间线
Trace: 追踪记录
Trust: 可信度
Upload: 上传
Upload documents or add a source: 上传文档或添加来源
Version: 版本
Versions: 版本
Waiting for a worker…: 等待执行…
What: 操作
What could not be found: 未能找到的内容
When: 时间
When a file arrives: 有文件到达时
When does the reading room close?: 阅览室几点关门？
Where: 检索范围
Who: 操作人
Why: 理由
Working…: 进行中…
You can read reports and the library. Asking needs the analyst role.: 你可以阅读报告和资料库。提问需要分析员角色。
You get exact, dated quotes, where sources disagree, and what could not be found.: 你将得到带日期的原文引述、来源之间的分歧，以及未能找到的内容。
and {count} more: 另有 {count} 处
as of {day}: 截至 {day}
best guess: 最可能的答案
confidence {score:.2f}: 置信度 {score:.2f}
effective {day}: "{day} 生效"
"independent origins: {count}": 独立出处：{count}
not found: 未找到
other: 其他
page {page}: 第 {page} 页
removed {day}: 已于 {day} 移除
revision {number}: 第 {number} 版
round {round}: 第 {round} 轮
search snippet only: 仅为搜索摘要
the one before: 上一版
trust {score:.2f}: 可信度 {score:.2f}
undated: 无日期
"{count} tokens": "{count} 个词元"
"{first}–{last} of {total}": 第 {first}–{last} 项，共 {total} 项
A standard, patent, company or term: 标准、专利、公司或术语
Look up: 查询
"Latest successor:": 最新的后继：
The relations in the table below, as a graph: 下表所列关系的图示
Relation: 关系
has no force: 不具效力
The graph knows nothing by that name.: 图谱中没有这个名称。
Dictionary: 词典
Term: 术语
Undo: 撤销
No term has been added here. The seed dictionary is in sourcebook.yaml.: 尚未在此添加术语。种子词典位于 sourcebook.yaml。
Proposed terms: 待定术语
No term is proposed.: 没有待定的术语。
seen {count} times beside {names}: 与 {names} 同现 {count} 次
Accept: 接受
Reject: 拒绝
Merge: 合并
An alias of: 归并到
