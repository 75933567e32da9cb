clause_added: 新增
clause_removed: 删除
clause_changed: 修改
clause_renumbered: 文字未变
clause_moved: 位置调整
concerns_figure: 数字
concerns_date: 日期
concerns_duty: 义务
news_added: 新增
news_changed: 有修改
news_removed: 已移除
news_replaced: 已被取代
news_amended: 已被修改
Compare: 对比
Compare with the one before: 与上一版对比
Compare with another document: 与其他文档对比
Old document or version: 旧文档或版本
New document or version: 新文档或版本
The one before: 上一版
"Clauses that differ: {count}": 有差异的条款：{count}
"Unchanged: {count}": 未变：{count}
Redline for Word: Word 修订稿
The two texts say the same.: 两份文本内容相同。
Affects the answer to: 影响的回答：
Follow: 跟踪
Watched documents and sources: 关注的文档和来源
No change since {day}.: 自 {day} 以来没有变化。
Read in place: 查看原文
Nothing matches well. These passages are the nearest.: 没有很匹配的内容。以下是最接近的段落。
