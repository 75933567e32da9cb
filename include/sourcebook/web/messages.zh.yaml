# The engine's English, with {} where it fills something in. In the Chinese, {0} is the first of those.

# The stages of a run
"{}: {} new passages.": "{0}：{1} 个新段落。"
"{}: {} findings.": "{0}：{1} 项发现。"
"q{} supported": q{0} 有依据
"q{} conflict": q{0} 来源冲突
"q{} unconfirmed": q{0} 未确认
"q{} unavailable": q{0} 没有资料
"q{} unseen": q{0} 尚未找到
"Claims: {}. Status: {}.": 论断：{0} 条。状态：{1}。
"Quotes checked: {}. Claims kept: {} of {}.": 已核对引文：{0} 条。保留论断：{1}/{2}。
"Report {}: {}": 报告 {0}：{1}
answered: 已回答
partial: 部分回答
conflict: 来源冲突
unconfirmed: 未确认
insufficient_evidence: 证据不足
needs_clarification: 需要澄清

# Access and Airflow
"{} lacks the role {}. An operator can give it with `{}`.": "{0} 没有{1}角色。运维人员可以用 `{2}` 授予。"
viewer: 只读用户
analyst: 分析员
curator: 资料管理员
engineer: 工程师
The session has ended. Log in again.: 会话已结束，请重新登录。
Not authenticated: 尚未登录
Token Expired: 登录已过期
Invalid JWT token: 登录已失效
Not Found: 没有这个页面
Changes come from the workbench's own pages, or with a bearer token.: 修改只能来自工作台自己的页面，或须携带令牌。
That is more than {} MB, the most for one request.: 超过了单次请求的上限 {0} MB。
"Airflow is not running on {}. Start it: sourcebook up": Airflow 未在 {0} 上运行。请用 sourcebook up 启动。
"Airflow does not answer at {} ({}). Start it: sourcebook up": Airflow 在 {0} 没有响应（{1}）。请用 sourcebook up 启动。
The research DAG is paused. Switch it on at {}: research DAG 已暂停。请在 {0} 开启。
The DAG {} failed: DAG {0} 运行失败
Its run {} failed.: 运行 {0} 失败了。
"The failed task's log gives the cause: {}": 原因见失败任务的日志：{0}
Mend it, then clear the task or wait for the next run.: 修复后请清除该任务，或等待下一次运行。

# Reports, feedback and review
No report is named {}. `sourcebook reports` lists them.: 没有名为 {0} 的报告。
The report {} has no revision {}; its latest is {}.: 报告 {0} 没有第 {1} 版，最新的是第 {2} 版。
No research run is named {}.: 没有名为 {0} 的研究运行。
The report has no such evidence.: 报告中没有这条证据。
The document was purged.: 该文档已被彻底清除。
A source of this report was purged. Ask the question again, and mark the new report.: 本报告的一个来源已被清除。请重新提问，再评价新报告。
"Say what is wrong: give the right answer or a reason, or say that there is no answer.": 请说明错在哪里：给出正确答案或理由，或注明资料库中没有答案。
give the right answer or say that there is none, not both: 请给出正确答案或注明没有答案，二者只能选一
Your objection to this report was upheld. It stands until a reviewer dismisses it.: 你对本报告的异议已被采纳，在复核人驳回之前一直有效。
No objection to the report {} waits for a ruling.: 报告 {0} 没有待裁定的异议。
Say what the pitfall is, in at most {} characters.: 请说明误区是什么，不超过 {0} 个字符。
Give stars, a relation or a confidence.: 请给出星级、关系或置信度。
That evidence can no longer be cited. Ask the question again, and judge the new report.: 这条证据已不能引用。请重新提问，再评价新报告。
"{} decided this conflict otherwise on {}.": "{0} 已于 {1} 对此冲突作出不同的裁定。"
This conflict is closed, as one of its sources is gone. Ask the question again.: 此冲突的一个来源已不存在，冲突已关闭。请重新提问。
Say what the question is about.: 请说明问题的对象。
"Say what the question is about: nobody is there to clarify it when it is asked again.": 请说明问题的对象：再次自动提问时，没有人能作补充。
The question could not be asked in full ({}).: 这个问题未能完整执行（{0}）。
A cell holds at most {} characters.: 单元格最多 {0} 个字符。
No document is in the matrix's scope on {}. Check its tags and documents.: "{0} 当天，矩阵范围内没有文档。请检查标签和文档。"
A matrix holds at most {} cells, and {} documents are in its scope.: 矩阵最多 {0} 个单元格，而范围内有 {1} 份文档。
"A matrix needs at least one column: a question to ask of each document.": 矩阵至少需要一列，即向每份文档提出的一个问题。
An outline needs at least one sub-question.: 提纲至少需要一个子问题。

# The library
"{} has no earlier version or edition in the library. Name both texts to compare.": 资料库中没有 {0} 的更早版本。请指明要比较的两份文本。
"{} cannot be compared: {}": 无法比较 {0}：{1}
Give either a document or a source.: 请指明一份文档或一个来源。
The library in {} is empty. Add documents with `sourcebook ingest FOLDER` or in the workbench, or set SOURCEBOOK_HOME to another home.: 位于 {0} 的资料库是空的。请先上传文档或添加来源。
No version {} is stored. Use the `version` of a hit or of a piece of evidence.: 没有保存版本 {0}。
No document is named {}. `sourcebook documents` lists them.: 没有名为 {0} 的文档。
"No version is stored: the document was purged, refused, or is still being read.": 没有已保存的版本：该文档已被清除、被拒，或仍在读取中。
It would expire on {}, before it takes effect on {}.: 失效日期 {0} 早于生效日期 {1}。
It would expire on {}, before it was published on {}.: 失效日期 {0} 早于发布日期 {1}。
"{} is no likely date. Write the year with all four digits.": "{0} 不像是正确的日期。请写出完整的四位年份。"
"{} has no page {}.": "{0} 没有第 {1} 页。"
"{} cannot be merged into itself.": "{0} 不能归并到它自己。"
A term needs a letter or a digit.: 术语中须有文字或数字。
Neither the dictionary nor the graph has {}. Accept that term first.: 词典和图谱中都没有 {0}。请先接受该术语。
Name an entity, such as "PEP 241" or a company.: 请给出实体名称，例如“PEP 241”或一家公司。
"{} is no {}. Write one like {}.": "{0} 不是有效的{1}。请写成 {2} 这样。"
domain: 域名
author: 作者

# Uploads and sources
"{} cannot be a document's name: it is too long, hidden or temporary.": "{0} 不能作为文档名：名称过长，或是隐藏文件、临时文件。"
"{} is of a format that cannot be read. Save it as PDF, DOCX, HTML or text.": "{0} 的格式无法读取。请另存为 PDF、DOCX、HTML 或文本。"
"{} is empty.": "{0} 是空文件。"
"A document named {} was purged. Rename yours, or have it readmitted: purge --readmit": 名为 {0} 的文档已被彻底清除。请改名，或请运维人员用 purge --readmit 重新准入。
A file named {} is there already. Rename yours, or upload it as a new version.: 已有名为 {0} 的文件。请改名，或作为新版本上传。
Two of these files are named {}.: 其中有两个文件都叫 {0}。
This document was not uploaded, so its versions come from its source.: 该文档不是上传的，其版本来自它的来源。
A new version must be a {} file, as the document is. Upload another format as a document of its own.: 新版本须与原文档一样是 {0} 文件。其他格式请作为单独的文档上传。
A source named {} exists. Choose another name, or replace it.: 已有名为 {0} 的来源，请换一个名称。
No source is named {}. `sourcebook sources list` shows them.: 没有名为 {0} 的来源。
The source {} is set in sourcebook.yaml; change it there.: 来源 {0} 是在 sourcebook.yaml 中设置的，请在那里修改。
"All that {} holds was purged. Have it readmitted: purge --readmit": "{0} 中的内容已全部被清除。如需恢复，请运行 purge --readmit"
A site needs https:// or http:// in front, as in https://{}. A folder needs its whole path.: 网站地址须以 https:// 或 http:// 开头，例如 https://{0}。文件夹须写完整路径。
"{} is no valid URL.": "{0} 不是有效的网址。"
"{} does not exist. A web address needs its https:// in front.": "{0} 不存在。网址须以 https:// 开头。"
"{} is outside the folders that may be added from here. An operator can list it under `crawl.allowed_folders` in sourcebook.yaml.": "{0} 不在允许从这里添加的文件夹之内。运维人员可以把它列入 sourcebook.yaml 的 `crawl.allowed_folders`。"
"That site has a login under `crawl.credentials`. An operator can add or deepen this source on the command line, or set `curators: true` on the login.": "该网站在 `crawl.credentials` 中设有登录凭据。运维人员可以在命令行添加此来源或加深其抓取，也可以为该凭据设置 `curators: true`。"
A checked draft is private, and a follow-up would not be. Ask the whole question.: 核查过的文稿不公开，而追问是公开的。请完整地提出问题。
That site or folder holds restricted documents. Ask someone who may read them to add it.: 该网站或文件夹含有受限文档，请由有权阅读的人来添加。
A login does not belong in a target; set it under `crawl.credentials`.: 地址中不应包含登录信息，请在 `crawl.credentials` 中设置。
a password in a target would show in every citation; set it under `crawl.credentials`: 地址中的密码会出现在每条引用里，请在 `crawl.credentials` 中设置
The source {} has a problem: 来源 {0} 出现问题
Mend its address, credentials or mount. Its documents are kept, and it is tried again within the hour.: 请检查其地址、凭据或挂载。其文档会保留，一小时内将重试。
"{} was not read: {}.": 未能读取 {0}：{1}。
"{} is missing or not mounted. Its documents are kept.": "{0} 不存在或未挂载。其文档会保留。"
The crawl stopped at its limit of {}, with {} addresses left.: 抓取达到上限 {0} 后停止，还剩 {1} 个地址。
the name {} cannot be resolved: 无法解析域名 {0}
the connection failed ({}): 连接失败（{0}）
it timed out (`crawl.timeout` is {} seconds): 超时（`crawl.timeout` 为 {0} 秒）
its certificate is not trusted; see `crawl.ca_bundle` ({}): 其证书不受信任，参见 `crawl.ca_bundle`（{0}）
it answered {}: 返回了 {0}
it shows a "not found" page: 显示的是“未找到”页面
it shows an error or maintenance notice: 显示的是错误或维护通知
"it needs a browser: install Chromium, or set `crawl.chromium` or `render: never`": 需要浏览器：请安装 Chromium，或设置 `crawl.chromium`
it is no readable RSS or Atom feed: 不是可读的 RSS 或 Atom 订阅源
too many redirects: 重定向过多
behind a login: 需要登录
private address: 私有地址
dead link: 失效链接
over the budget: 超出抓取上限
same page under another address: 同一页面的另一个地址
unsupported format: 不支持的格式
excluded by a pattern: 被规则排除
metadata file: 元数据文件
hidden file: 隐藏文件
lock or temporary file: 锁文件或临时文件
still being written: 仍在写入
purged: 已清除

# Why a file is refused
the file is empty: 文件是空的
the archive is empty: 压缩包是空的
this kind of file is not supported: 不支持这类文件
it holds binary data, not the text that its name promises: 内容是二进制数据，与文件名所示的文本不符
it is a web page under another name, perhaps a login or error page; download it again: 它其实是一个网页，可能是登录页或错误页；请重新下载
"it is truncated or damaged ({}): download or copy it again": 文件不完整或已损坏（{0}），请重新下载或复制
it is truncated or is not what its name says; copy or download it again: 文件不完整或与扩展名不符，请重新复制或下载
"it is truncated: download or copy it again": 文件不完整，请重新下载或复制
"it is damaged: save or export it again": 文件已损坏，请重新保存或导出
it is truncated, or not a PNG, JPEG or TIFF image: 文件不完整，或不是 PNG、JPEG、TIFF 图像
it is truncated; copy or download it again: 文件不完整，请重新复制或下载
it is truncated; save the message again: 邮件不完整，请重新保存
it is no {}, whatever its name says: 文件名虽如此，内容并不是 {0}
it is locked by DRM; only a copy without that can be read: 受 DRM 保护，只能读取无保护的副本
"this format needs a program that is missing: {}": 这种格式需要尚未安装的程序：{0}
it shows no text without JavaScript: 不运行 JavaScript 就没有正文
it is truncated or is not an Excel 97 workbook; save it as .xlsx: 文件不完整或不是 Excel 97 工作簿，请另存为 .xlsx
"it needs a password to open: save a copy without one": 需要密码才能打开，请另存一份无密码的副本
it needs a password to open; save a copy without one: 需要密码才能打开，请另存一份无密码的副本
it needs a password; unpack it and add the files: 需要密码，请解压后添加其中的文件
it is damaged in the archive ({}): 在压缩包中已损坏（{0}）
it is larger than {} MB; raise parsing.{} to read it: 大于 {0} MB；如需读取，请调高 parsing.{1}
it unpacks to more than {} MB; raise parsing.max_unpacked_mb: 解压后超过 {0} MB；请调高 parsing.max_unpacked_mb
it has {} pages, over the limit of {} (parsing.max_pages): 共 {0} 页，超过上限 {1}（parsing.max_pages）
reading it took over {} s; raise parsing.max_seconds: 读取超过 {0} 秒；请调高 parsing.max_seconds
the reader crashed on it; it may be damaged, or the machine out of memory: 读取时出错；文件可能已损坏，或内存不足
a quotation mark on line {} is never closed; close or remove it: 第 {0} 行的引号没有闭合，请补全或删除
"its metadata file {} is wrong: {}": 其元数据文件 {0} 有误：{1}
"line {}: {}": 第 {0} 行：{1}

# What the checks find
"Passages missing from the index: {} of {}.": 索引中缺少的段落：{0}/{1}。
"Points with no passage in the catalog: {}.": 目录中没有对应段落的索引点：{0}。
"Points with wrong filters: {}.": 筛选字段有误的索引点：{0}。
"Points that lost their vectors: {}.": 丢失向量的索引点：{0}。
"Passages that differ from the text: {}.": 与正文不符的段落：{0}。
"Live documents that cannot be cited: {}.": 无法引用的现有文档：{0}。
"Removed documents that are still current: {}.": 已移除但仍为当前版本的文档：{0}。
"Entities and edges missing from Neo4j: {}.": Neo4j 中缺少的实体和边：{0}。
"Entities and edges that only Neo4j has: {}.": 只有 Neo4j 才有的实体和边：{0}。
The text of version {} was altered.: 版本 {0} 的正文被改动过。
The original of version {} is missing or damaged.: 版本 {0} 的原件缺失或损坏。
OCR read version {} with a confidence of {}.: OCR 识别版本 {0} 的置信度为 {1}。
"{} is overdue by {} hours.": "{0} 已逾期 {1} 小时。"
Trust has shifted by {}; its mean went from {} to {}.: 可信度变动了 {0}，均值从 {1} 变为 {2}。
The backlog of {} ({}) has not shrunk in {} hours.: "{0} 的积压（{1}）已有 {2} 小时没有减少。"
"{} of {} pass; on {}, {} of {} did.": "{1} 题中通过 {0} 题；{2} 时 {4} 题中通过 {3} 题。"

# Restricted tags
"Only those who may read a tag can change who may.": 只有可阅读该标签的人才能修改其访问范围。
"The details are shown only to those who may read every document.": 详情仅向可阅读全部文档的人显示。
"A restricted source has a problem": 某个受限来源出现问题
"The name {} is taken. Rename your file.": "名称 {0} 已被占用。请重命名文件。"

# Repositories, services and lists of references.
"{} needs a service that is off. Put `{}: {}` under `crawl` in the settings.": "{0} 所需的服务尚未开启。请在设置的 `crawl` 下加入 `{1}: {2}`。"
"{} is no DOI. Write one like doi:10.7717/peerj.4375.": "{0} 不是 DOI。请写成 doi:10.7717/peerj.4375 的形式。"
"{} is no patent number or search. Write patent:EP1000000 or patent:pa=Acme.": "{0} 不是专利号或检索式。请写成 patent:EP1000000 或 patent:pa=Acme。"
"{} names no filings. Write them like edgar:AAPL:10-K,10-Q:2022..2024.": "{0} 未指明申报文件。请写成 edgar:AAPL:10-K,10-Q:2022..2024 的形式。"
"{} is down or busy: it answered {}.": "{0} 故障或繁忙：返回了 {1}。"
"{} sent a reply that is empty or not in its format.": "{0} 的回复为空或格式不符。"
"{} lists nothing for this source any more. Its documents are kept.": "{0} 不再列出此来源的任何内容。其文档仍予保留。"
"{} lists nothing for this source; check its target.": "{0} 没有列出此来源的任何内容，请检查其地址。"
"OpenAlex has no work with the DOI {}.": "OpenAlex 中没有 DOI 为 {0} 的文献。"
"Only a study can crawl for its gaps, and not one that keeps to chosen documents.": 只有未限定文档的研究才能为缺口抓取网页。
