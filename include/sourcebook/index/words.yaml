# Words about the asking, and not about the subject. Being rare in documents, they would weigh heavily.
asking: answer question please respond response tell explain assume according 请 回答 问题 告诉 根据

# A question with one of these asks for an explanation, which seldom repeats its words.
explaining: '\b(why|how (?!many|much|long|old|far|often)|explain)|为什么|为何|如何|怎么|怎样|原因'

# A numbered clause or table, as a question cites it.
clause: '(?:\b(?:article|section|clause|table|rule|annex|item)|§|表)\s*\d|\b\d+(?:\.\d+){2,}|第[\d一二三四五六七八九十百零〇]+[条章节款]'
