# The words of a question about relations. A question is one only if these and one entity make up all of it.
# The cues of graph/wording.yaml can be used here too.

asks_which:
  en: ['\b(?:which|what|who|whom|whose|list|name|show|give)\b']
  zh: ['哪些|哪[一几]?[个项家份部]?|什么|谁|列出']
asks_latest:
  en: ['\b(?:latest|newest|most recent|current(?:ly)?|final|ultimate(?:ly)?|eventual(?:ly)?|up[- ]to[- ]date)\b']
  zh: ['最新|现行|最终|当前']
asks_version:
  en: ['\b(?:versions?|editions?|revisions?|ones?)\b']
  zh: ['版本|版']
asks_successor:
  en: ['\b(?:successors?|replacements?)\b']
  zh: ['后继者?|继任者?|替代者|(?<=的)(?:替代|代替)(?=标准|文件|版本)']
asks_predecessor:
  en: ['\bpredecessors?\b']
  zh: ['前身']
asks_passive:
  en: ['\bby\b']
  zh: ['被|由']

asks_supersedes:
  en: ['\b(?:replac|super[sc]ed|obsolet)(?:e|es|ed)\b', '\bsucceed(?:s|ed)?\b']
  zh: ['代替|替代|取代']
asks_amends:
  en: ['\bamend(?:s|ed)?\b']
  zh: ['修改|修订']
asks_cites:
  en: ['\b(?:cit(?:e|es|ed|ing)|referenc(?:e|es|ed)|refers? to|mention(?:s|ed)?)\b']
  zh: ['引用|参考|提到']
asks_complies_with:
  en: ['\b(?:compl(?:y|ies|iant)|conforms?|meets?|certified)\b']
  zh: ['符合|满足']
asks_compatible_with:
  en: ['\bcompatible\b']
  zh: ['兼容']
asks_developed_by:
  en: ['\b(?:develop(?:s|ed|ing)?|invented|holds?|held|own(?:s|ed)?|filed)\b']
  zh: ['开发|研发|持有|拥有']

asks_patent:
  en: ['\bpatents?\b']
  zh: ['专利']
asks_standard:
  en: ['\b(?:standards?|PEPs?|RFCs?|specifications?)\b']
  zh: ['标准|规范']
asks_company:
  en: ['\bcompan(?:y|ies)\b']
  zh: ['公司|企业']
asks_filler:
  any: ['(?u:\W)']
  en: ['\b(?:the|an?|of|to|with|in|for|and|is|are|was|were|do|does|did|has|have|been|that|its|it|their|them|they|these|those|each|all|me|s|now|today|jointly|directly|documents?|products?|proposals?|notices?|rules?|circulars?)\b']
  zh: ['的|是|了|所|有|都|各自?|分别|它们|这些|其|与|和|及|请|又|文件|产品|联合|目前|号|为']
asks_known:
  any: ['%asks_which%|%asks_latest%|%asks_version%|%asks_successor%|%asks_predecessor%|%asks_passive%|%asks_supersedes%|%asks_amends%|%asks_cites%|%asks_complies_with%|%asks_compatible_with%|%asks_developed_by%|%asks_patent%|%asks_standard%|%asks_company%']
