Restricted tags: 受限标签
Groups: 用户组
Tag: 标签
Restrict: 设为受限
Never send to a hosted model: 不发送给托管模型
No tag that you may read is restricted.: 你可阅读的标签均未受限。
"Only the people and groups that a tag names see its documents, and the reports that draw on them. With none named, it is open to all. If you leave yourself out, you can no longer change it here.": 只有标签指定的人员和用户组能看到其文档及依据这些文档的报告。不指定任何人则对所有人开放。如果不包括你自己，之后你将无法在此修改。
"Restricting a tag deletes those earlier runs and logs in Airflow that may quote or name its documents. Reports stay.": 设置受限标签会删除 Airflow 此前可能引用或提及其文档的运行记录和日志。报告会保留。
"Checks, refused files and the details of alerts and of changes are shown only to those who may read every document.": 检查结果、被拒文件以及告警和变更的详情，仅向可阅读全部文档的人显示。
restrict tag: 设置受限标签
a restricted document: 一份受限文档
