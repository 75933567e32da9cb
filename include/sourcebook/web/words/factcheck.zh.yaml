check_supported: 有依据
check_contradicted: 与来源不符
check_outdated: 已过时
check_disputed: 来源有分歧
check_not_found: 未找到依据
requirement_supported: 满足
requirement_contradicted: 相抵触
requirement_outdated: 已过时
requirement_disputed: 前后不一
requirement_not_found: 未涉及
Check a draft: 核查文稿
Check the draft: 开始核查
"See which sentences your sources bear out, which they contradict, and which rest on a rule that has been replaced.": 查看哪些句子有来源支持，哪些与来源不符，哪些依据的规定已被取代。
Nobody else can open your draft or its result here. To share the result, download it.: 其他人无法在这里打开你的文稿及其核查结果。如需分享，请下载结果。
Paste the draft: 粘贴文稿
Or choose a file: 或选择文件
"It is a list of requirements: hold it against each document": 这是一份要求清单：逐份文档对照
Your Word file, with comments: 带批注的 Word 文件
