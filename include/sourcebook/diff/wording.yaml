# Words that impose, lift or forbid something, by their force. "Shall" for "must" changes no duty.
duty: '(?P<forbids>%forbids%)|(?P<spares>%spares%)|(?P<discourages>%discourages%)|(?P<obliges>%obliges%)|(?P<advises>%advises%)|(?P<allows>%allows%)|(?P<liable>%liable%)'
forbids:
  en: ['\b(?:(?:must|shall|may|can|will) ?not|not (?:be )?(?:permitted|allowed|entitled)|prohibited|forbidden)\b']
  zh: ['不得|不应当?|不可以?|不能|不予|禁止|严禁|无权']
spares:
  en: ['\b(?:need not|not (?:be )?(?:required|obliged|liable|have to)|exempt)\b']
  zh: ['[无毋][须需]|不必|不需要?|可以不|[不免]予?承担']
discourages:
  en: ['\b(?:should not|not recommended)\b']
  zh: ['不宜']
obliges:
  en: ['\b(?:must|shall|required|obliged|ha(?:s|ve) to)\b']
  zh: ['应当|应该|必须']
advises:
  en: ['\b(?:should|recommended)\b']
  zh: ['鼓励|提倡']
allows:
  en: ['\b(?:may(?! \d)|optional|permitted|allowed|entitled)\b']
  zh: ['(?<![许认])可以|有权']
liable:
  en: ['\bliable\b']
  zh: ['承担[^，。；]{0,4}责任']

# Numbers that point to something, and are no figures.
pointer:
  en: ['(?:\b(?:sections?|articles?|clauses?|paragraphs?|chapters?|tables?|figures?|appendix|annex|rfc|bcp|std)|§)\s*[A-Z]?[\d.]*\d(?:\(\w{1,3}\))*(?:(?:, ?| and | or | to )[\d.]*\d)*']
  zh: ['第[\d零〇一二三四五六七八九十百千]+[编章节条款项]', '[前本][一两二三][款条]|[任之]一|下列一', '[（(][一二三四五六七八九十]+[）)]']
  any: ['\[[\w,– -]{1,20}\]', '^\(?\d{1,3}[.)、]\s', 'https?://\S+']
