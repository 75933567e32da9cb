check_catalog: 目录自身一致
check_index: 索引与目录一致
check_recall: 高频词能检索到所在文档
check_graph: 图谱与目录一致
check_parsing: 抽样文档解析正常
check_trust: 可信度分布没有偏移
check_sources: 没有来源逾期、变空或多数被拒
check_work: 没有停滞的任务
stage_parse: 待解析
stage_dedup: 待入库
stage_trust: 待评分
stage_index: 待索引
stage_embed: 待向量化
stage_graph: 待建图
stage_rebuild: 未完成的重建

A rebuild fills a new index beside this one. Searches go on meanwhile.: 重建会在现有索引旁另建一份，期间检索照常进行。
"A rebuild would change: {changes}": 重建后将改变：{changes}
Alert: 告警
Alerts: 告警
Alerts show here and in the log only. To have them sent, set alerts in sourcebook.yaml.: 告警目前只显示在此处和日志中。如需推送，请在 sourcebook.yaml 中设置 alerts。
Backlog: 积压
Built: 构建时间
Check: 检查项
Check now: 立即检查
Checked {moment}: 检查于 {moment}
Embedder: 向量模型
Failed: 未通过
Free disk: 剩余磁盘
Health: 健康状况
Index: 索引
Not every receiver has had it.: 尚未送达全部接收方。
Only the latest results keep their Data Docs.: 只有最近的检查结果保留 Data Docs。
Open a few, and see whether they read like their originals.: 请打开几篇，看看是否与原件一致。
Operations: 运维
Over time, oldest first: 历次结果（由远及近）
Passages: 段落
Passed: 通过
Passed so far: 暂时通过
A sample of {checked} of {total}: 从 {total} 项中抽查 {checked} 项
Rebuild: 重建
Recovered: 已恢复
Release: 软件版本
Result: 结果
Sampled documents: 抽样文档
The checks have not run yet.: 尚未运行过检查。
There has been no alert.: 还没有告警。

# The titles and advice of the checks' alerts.
The catalog contradicts itself: 目录自相矛盾
Run `sourcebook repair`, which works out the standing of each document again.: 请运行 `sourcebook repair`，重新计算每篇文档的状态。
The index does not match the catalog: 索引与目录不一致
? Run `sourcebook rebuild`, or press Rebuild on the workbench's Operations page. Searches go on meanwhile.
: 请运行 `sourcebook rebuild`，或在运维页面点击“重建”。期间检索照常进行。
The graph does not match the catalog: 图谱与目录不一致
? Start Neo4j if it is down. Otherwise run `sourcebook repair`, which draws the graph again.
: 如果 Neo4j 已停止，请启动它；否则请运行 `sourcebook repair` 重新建图。
A document was not read soundly: 有文档解析异常
? >-
  Look at it with `sourcebook show VERSION`. Replace the file with a better copy, or remove it.
  For an altered text or a lost original, check the disk and restore a backup.
: 请用 `sourcebook show VERSION` 查看，然后换用更好的文件或将其移除。如果文本被改动或原件丢失，请检查磁盘并从备份恢复。
The library's trust has shifted: 资料库的可信度分布发生偏移
? >-
  Look for a new source, or an edited tier or rating, in `sourcebook audit-log` and `sourcebook sources list`.
  If the change is meant, run `sourcebook check --accept`.
: 请在 `sourcebook audit-log` 和 `sourcebook sources list` 中查找新增的来源或被修改的等级、评分。如果是有意的变更，请运行 `sourcebook check --accept`。
A source is overdue, empty or mostly refused: 有来源逾期、变空或多数文件被拒
? >-
  `sourcebook sources list` gives the cause. Only a running `sourcebook up` refreshes sources. Leave unreadable
  files out with the source's `exclude`. If the documents were meant to go, run `sourcebook check --accept`.
: 原因见 `sourcebook sources list`。只有 `sourcebook up` 运行时才会刷新来源。无法读取的文件可用来源的 `exclude` 排除。如果文档是有意移除的，请运行 `sourcebook check --accept`。
Work is stuck: 任务停滞
? >-
  See that `sourcebook up` runs, that `process_documents` is switched on, and that the disk has room.
  `sourcebook repair` does the pending work at once and shows any error; `sourcebook rebuild` ends a rebuild.
: 请确认 `sourcebook up` 正在运行、`process_documents` 已开启且磁盘有空间。`sourcebook repair` 会立即处理积压任务并显示错误；`sourcebook rebuild` 会完成中断的重建。
The guards cut or changed a plan: 有研究计划被护栏删减或修改
