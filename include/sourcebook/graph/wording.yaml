# Names and relations. The cues of provenance/wording can be used here too.

legal_form:
  en: ['(?-i:(?:Co\.?,? )?(?:Inc|Ltd|Limited|LLC|Corp|Corporation|Co|PLC|plc|GmbH|AG|AB|NV|BV|SA|Oy|KK))\b(?!-)\.?']
  zh: ['(?:股份)?有限(?:责任)?公司']
legal_ending:
  any: ['[\s,]*%legal_form%\Z']
capitalised:
  en: ['(?!%function_word%)(?-i:[A-Z][A-Za-z\d]*(?:[-+][A-Za-z\d]+)*)']
# Chinese has no capitals, so a name is taken to start where a clause or a list item does.
name_opens:
  zh: ['(?:^|(?<=[，。；：、“与和及由同是于\s])|(?<=联合|携手|宣布|授予|方为|被告|原告))']
name_letter:
  zh: ['(?!方为|被告|原告)[^\x00-\x7f，。；：、“”（）《》与和及由的是了本该于]']
company:
  en: ['\b%capitalised%(?: (?:& )?%capitalised%){0,3},? %legal_form%']
  zh: ['%name_opens%(?:%name_letter%|（[^（）]{2,4}）){2,16}?%legal_form%']
# Only where the sentence says who made or owns something: 复合材料 ends the same way.
trading_name:
  zh: ['%name_opens%(?!联合|共同|合作)%name_letter%{2,6}?(?:科技|能源|动力|汽车|电子|电气|材料|医疗|股份|集团|公司|研究院|大学)(?=与|和|、|及|已|正|将|还|于|自主|独立|成功|联合|共同|合作|携手|宣布|开发|研发|研制|持有|拥有|申请|获得|取得|所有|的.{0,3}专利)']
we:
  en: ['\b(?:we|our)\b']
  zh: ['本公司|我司|我们|(?:^|(?<=，))公司']
product:
  en: ['\b%capitalised%(?: (?:%capitalised%|\d+(?:\.\d+)*(?-i:[A-Z]?)\b(?! (?:percent|years?|months?|days?))))*']
month_or_day:
  any: ['%month%.*|%weekday%']
# What may follow a product's name before the verb: "the HomeCell 20 battery complies".
common_noun:
  en: ['(?: (?!%function_word%)(?-i:[a-z][a-z-]*)){1,3}']
  zh: ['[^\x00-\x7f，。；：、与和及由不未]{1,8}']
# What is developed, where no dictionary knows it.
thing:
  en: ['\s*(?:(?:an?|the|its|their|our|new|next-generation)\s+)*((?:(?!%function_word%|jointly|together|(?:based|called|named|designed|aimed|made|intended)\b)[\w-]+(?![\w-]) ?){1,5})']
  zh: ['(?:了|出|的|一[款种代]|新一代|新型|下一代)*([^\s，。；：、,.;]{2,16}?)(?=[，。；：,.;]|并|$)']
# After one word that names no thing: "millions of cars", "an innovative, cheap cell".
goes_on:
  en: [' ?of\b', ', (?!%function_word%)']
thing_first:
  en: ['\A(?:(?:an?|the|its|their|our|new)\s+)*((?:(?!%function_word%)[\w-]+ ){1,5})(?=(?:is|are|was|were|has|have|will)\b)']
  zh: ['\A(?:该|这款|此)?([^\s，。；：、]{2,16}?)(?:是|系)?由']
function_word:
  en:
    - '\b(?:an?|the|this|that|these|those|it|its|they|their|we|our|you|your|he|she|his|her|i|and|or|but|nor|so|if|as|of|in|on|at|to|by|for|from|with|without|within|into|over|under|than|then|when|while|where|which|who|what|how|why|is|are|was|were|be|been|being|has|have|had|do|does|did|will|would|shall|should|can|could|may|might|must|not|no|all|any|each|both|some|such|also|more|most|other|only|there|here|however|unlike|today|last|since|after|before|because|although|about|between|through|during|now|see|note|use[sd]?|using)\b'
  zh: ['[的了和与及或在是为对由把被将从向以于并而但也都很更最其该这那此中上下有等可能会已]|采用|使用|通过']

# A sentence without any of these states no relation but a citation.
relating:
  en: ['compl[iy]|conform|meets?\b|certifi|compatib|interop|works? with|develop|invent|design|patent|assign|cit(?:e|ing)|refer|super[sc]ed|replac|obsolet|succe|amend']
  zh: ['符合|满足|通过|遵循|达到|兼容|适配|开发|研发|研制|专利|持有|拥有|引用|参考|代替|替代|取代|修改']
# Worth a model's time: the sentence says who made or owns something.
making_in_english:
  en: ['\b(?:develop(?:s|ed)|(?:is|are) developing|invented|patents?)\b', '%jointly%', '\b(?:mass|series|volume|commercial) production\b']
making:
  en: ['%making_in_english%', '\bassigned to\b']
  zh: ['开发|研发|研制|专利|持有|拥有']
# A duty or a wish is no fact.
unrealised:
  en:
    - '\b(?:must|shall|will|needs? to|ha(?:ve|s) to|required to|designed to|in order to|to be|non|partial(?:ly)?|partly)\b[^,;]{0,20}\Z'
    - '\b(?:not|never|should|must) (?:yet )?be(?:en)? \w+ and \Z|\b(?:not|never) \w+ed and \Z'
    - '\b(?:ensure|make sure|check|(?:to|cannot|could not) (?:confirm|verify|show|prove)|unclear|doubt\w*)\b[^;]{0,20}\bthat\b[^,;]*\Z'
  zh: ['(?:应当?|须|需要?|将|要求|难以|部分|申请)[^，]{0,3}\Z', '(?:确保|保证)[^，]*\Z']
# Just after the standard that something complies with.
in_part:
  en: [',?\s*(?:but\s+)?(?:only\s+)?(?:in part\b|partly|partially|in some respects)']
  zh: ['的?部分']
# Before "jointly develop". What is planned or agreed is a claim; what may happen is not.
possibly:
  en: ['\b(?:(?-i:may)|might|could|would|consider\w*|explor\w+|in talks|rumou?r\w*)\b[^,;]*\Z']
  zh: ['(?:可能|或将|有望|考虑|探讨|传闻)[^，]*\Z']
# Tells that a document has gone, which does not make the teller its successor.
reported_repeal:
  any: ['(?s:(?!.*(?:%itself%|%replacing_now%)).*%gone%)']
replacing_now:
  en: ['\b(?:supersedes|replaces|obsoletes|revokes|repeals|rescinds|cancels|withdraws)\b']
  zh: ['代替|替代|取代']
gone:
  en: ['\b(?:was|were|been|(?:which|that) (?:is|are)|(?:is|are) now)\s+(?:now\s+)?(?:repealed|revoked|rescinded|withdrawn|cancell?ed|superseded|replaced|deleted)\b']
  zh: ['已经?(?:于 ?%date% ?)?被?(?:废止|作废|失效|停止执行)']
negation:
  en: ['\b(?:not|never|%no_word%|neither|nor|den(?:y|ies|ied)|cancell?ed|abandoned|dropped|scrapped|ended|postponed|if|whether)\b', 'n[’'']t\b']
  zh: ['不[会再是]|不?未[与能曾]|并未|尚未|没有|否认|取消|推迟|终止|放弃|是否|如果']

complies_with:
  en: ['\b(?:compl(?:y|ies|ied|iant|ying) with|conform(?:s|ed|ing)? (?:to|with)|meets?|certified (?:to|under|against)|in compliance with)\b']
  zh: ['符合|满足|遵循|通过(?=.{3,40}(?:认证|测试|检测))']
compatible_with:
  en: ['\b(?:(?:backwards?[ -])?compatible with|interoperates? with|interoperable with)\b']
  zh: ['兼容|适配', '与(?=[^，。；不]{1,30}兼容)']
cites:
  en: ['\b(?:cites?|cited(?! by)|citing|references|refers? to)\b']
  zh: ['引用|参考']
develops:
  en: ['\b(?:develop(?:s|ed|ing)|invented|designed)\b(?! (?:by|for|to|in|as)\b)']
  zh: ['(?:自主|独立|成功)?(?:开发|研发|研制)(?:了|出了?|的)']
developed_by:
  en: ['\b(?:developed|invented|designed|(?:is |was )?(?:held|owned|filed)) by\b', '\b(?:assigned|granted|belongs) to\b']
  zh: ['是?由(?=[^，。；]{2,24}(?:开发|研发|研制|持有|申请))', '的?专利权人[为是]']
owns:
  en: ['\b(?:holds?|owns?|filed|(?:granted|awarded)(?! to)|received|obtained)\b(?: (?:two|three|four|five|\d+) patents)?', '[’'']s?(?= )']
  zh: ['(?:持有|拥有|申请|获得|取得)了?的?(?:[两三四五\d]+[项件])?(?:发明)?', '的(?:发明)?(?=专利)']
jointly:
  en: ['\b(?:jointly (?:\w+ )?develop\w*|co-?develop\w*|joint development of|develop\w*(?=[^.;]{0,80}\b(?:jointly|together with|in (?:partnership|collaboration|cooperation) with))|(?:partner\w*|team\w* up|collaborat\w*|working)(?=[^.;]{0,80}\bto develop))\b']
  zh: ['(?:联合|共同|合作|携手)(?:开发|研发|研制)']
to_develop:
  en: ['\bdevelop\w*(?: of)?']
  zh: ['开发|研发|研制']
field_owner:
  en: ['(?:current |original )?assignees?|applicants?|patent (?:owner|holder)|proprietor']
  zh: ['专利权人|申请人']
between_owners:
  any: ['\s*[;；、]\s*']

time:
  any: ['\b(?P<year>(?:19|20)\d\d)[- ](?P<part>H[12]|Q[1-4])\b']
time_part_first:
  en: ['\b(?P<part>H[12]|Q[1-4]|(?:first|second|third|fourth) (?:half|quarter)|%month%)(?: of)? (?P<year>(?:19|20)\d\d)\b']
time_year_first:
  zh: ['(?P<year>(?:19|20)\d\d) ?年(?P<part>[上下]半年|第?[一二三四1-4]季度|\d{1,2}月)?']
time_year:
  en: ['(?:(?<=\bin )|(?<=\bby )|(?<=\bfor )|(?<=\bfrom )|(?<=\buntil )|(?<=\bend of )|(?<=\blate )|(?<=\bearly ))(?P<year>(?:19|20)\d\d)\b(?P<part>)']
period_h1: {en: ['H1|first half'], zh: ['上半年']}
period_h2: {en: ['H2|second half'], zh: ['下半年']}
period_q1: {en: ['Q1|first quarter'], zh: ['第?[一1]季度']}
period_q2: {en: ['Q2|second quarter'], zh: ['第?[二2]季度']}
period_q3: {en: ['Q3|third quarter'], zh: ['第?[三3]季度']}
period_q4: {en: ['Q4|fourth quarter'], zh: ['第?[四4]季度']}

intended:
  en: ['\b(?:plan\w*|targets?|targeted|targeting|aims?|expect\w*|scheduled|slated|due|will|intends?|set to)\b']
  zh: ['计划|预计|目标|拟|将|力争']
event_production:
  en: ['\b(?:(?:mass|series|volume|commercial) production|production (?:target|start\w*|beg[iau]n\w*)|(?:start\w*|beg[iau]n\w*|enter\w*|into) production|mass-produc\w+|production of)\b']
  zh: ['量产|投产']
event_launch:
  en: ['\b(?:launch(?:es|ed)?|go(?:es)? on sale|went on sale|deliveries)\b']
  zh: ['上市|推出|交付']
event_deadline:
  en: ['\b(?:deadline|no later than|must comply)\b']
  zh: ['截止|不得晚于|前完成']
event_effective:
  en: ['\b(?:takes? effect|took effect|(?:comes?|came|enters?|entered) into force)\b']
  zh: ['起(?:正式)?(?:施行|实施)|生效']
event_expiry:
  en: ['\b(?:expires?|expired|valid until)\b']
  zh: ['到期|有效期至']
event:
  any: ['%event_production%|%event_launch%|%event_deadline%|%event_effective%|%event_expiry%']
# Between an event and the document that it is said of: "X, which took effect", "起施行的《X》".
relative:
  en: [',?\s*(?:which|that)\b']
describes_the_next:
  zh: ['的[^，。；]{0,30}']
# After a document's name: the event is that of the change.
is_changed:
  any: ['%amended%|%amended_by%|%replaced_by%|%repealed%']
  zh: ['\A》?的?(?:修改|修订|修正)']
# Just before a document's name: the subject is a part of it, a change to it, or something done under it.
belongs_to:
  any: ['%governs%']
  en: ['\bof\s+(?:the\s+)?\Z']

# The shape of a technical word: LFP, NMC811, LiFePO4.
coined:
  any: ['\b(?-i:[A-Z][a-z]*[A-Z][A-Za-z\d]*)\b']
surname_follows:
  en: [' (?-i:[A-Z][a-z]+)| et al\b| said\b']
passive:
  en: ['\b(?:is|are|was|were|been|being|be)\s+(?:jointly |co-?)?developed\b']
  zh: ['由']
turn:
  any: ['[;；]']
  en: [', (?:but|while|whereas)\b']
  zh: ['，(?:但|而)']
# Just before a company that has no part in a joint development.
bystander:
  en: ['\b(?:for|to|unlike|than|against|behalf of) \Z']
# Just before a verb whose subject is the patent that was named last.
that_patent:
  en: ['\b(?:the|that) patent\s+(?:also )?\Z']
  zh: ['(?:该|此|这项)专利还?\Z']
