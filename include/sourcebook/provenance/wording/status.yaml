# Whether a document is adopted. `is_*` is the value of a status field, `titled_*` is found in a title, and
# `said_*` in the text.

field_status:
  en: ['(?:document )?status']
  zh: ['(?:文件|标准)?状态|时效性|有效性']
field_publisher:
  en: ['publisher|issued by|issuer|issuing (?:body|authority)']
  zh: ['(?:发布|发文|制定)(?:机构|机关|单位|部门)']

# As in front matter: `draft: true`.
field_draft:
  en: ['draft']
affirmed:
  en: ['true|yes']
disclaimed:
  en: ['draft ?[:=] ?(?:false|no)']

is_draft:
  en:
    - '(?!no)(?:\w+ ){0,2}(?:draft|for (?:public )?(?:comment|consultation))|proposed(?! standard)|proposal|deferred'
    - 'under (?:review|consultation|development)|in review|pending|not (?:yet )?approved|unapproved'
  zh: ['征求意见稿?|草案|送审稿|报批稿|讨论稿']
is_rejected:
  en: ['rejected|declined|not adopted|defeated']
  zh: ['已?否决|未获?通过']
is_withdrawn:
  en: ['withdrawn|retracted|abandoned']
  zh: ['已?撤[回销]']
is_repealed:
  en: ['repealed|revoked|rescinded|cancell?ed|expired|no longer in force']
  zh: ['已?(?:废止|失效|作废)']
is_superseded:
  en: ['superseded|replaced|obsoleted?']
  zh: ['已?被(?:代替|替代|取代)']
is_adopted:
  en: ['adopted|final|active|accepted|approved|in force|current|published']
  zh: ['现行有效|现行|有效|即将实施|尚未生效']

label_opens:
  any: ['(?:^|[(\[（【]|[-–—:：|,] ?)']
label_closes:
  any: ['(?: ?[)\]）】:：|]| [-–—] | *$)']
titled_draft:
  en:
    - '%label_opens%(?:(?:first|second|final|working|exposure|public|revised) )?draft(?: v?[\d.]+| only| %date%)?%label_closes%'
    - '(?:^|: )(?:draft|proposed)\b.{0,60}\b(?:%instrument%|changes?|fees?|charges|limits?)s?\b'
    - '\b(?:consultation (?:draft|paper|document)|draft for (?:public )?(?:comment|consultation|discussion|review))'
    - '^(?:(?:public )?consultation|proposal)(?::| on | to | for |$| [\w/-]*\d)'
  zh: ['征求意见稿|送审稿|报批稿|讨论稿|草案', '征求.{0,40}意见的?(?:通知|公告|函)']
titled_rejected:
  en: ['%label_opens%%is_rejected%%label_closes%', '^rejected (?:proposal|motion|%instrument%)']
titled_withdrawn:
  en: ['%label_opens%%is_withdrawn%%label_closes%', '^withdrawn (?:proposal|motion|%instrument%)']
titled_repealed:
  any: ['%label_opens%%is_repealed%%label_closes%']
titled_superseded:
  any: ['%label_opens%%is_superseded%%label_closes%']
# A title that reports what became of a draft is no draft.
titled_outcome:
  en: ['\b(?:approved|adopted|passed|results?|outcome|responses?)\b']
  zh: ['通过', '情况', '结果']

has_been:
  en: ['\s+(?:is|was|were|has been|have been)\s+(?:now |hereby |formally |since |later )?']
  zh: ['(?:现?已经?|[已]?[于自] ?%date% ?起?)+被?']
said_draft:
  en:
    - '\bthis is (?:only |still )?an? (?:\w+ )?(?:draft|proposal)\b'
    - '(?:^|\. )this (?:consultation )?draft\b'
    - '%itself% (?:is (?:only |still )?an? (?:\w+ )?(?:draft|proposal)|has not (?:yet )?been (?:adopted|approved)|is (?:open|published|issued) for (?:public )?(?:comment|consultation))'
  zh: ['本(?:征求意见稿|草案)', '%itself%(?:目前)?(?:为|系|是|仅为)(?:征求意见稿|草案)', '%itself%尚未(?:通过|批准)']
said_rejected:
  any: ['%itself%%has_been%%is_rejected%']
said_withdrawn:
  any: ['%itself%%has_been%%is_withdrawn%']
said_repealed:
  any: ['%itself%%has_been%%is_repealed%']
said_superseded:
  any: ['%itself%%has_been%(?:superseded|obsolete|replaced(?=\.))\b', '\bthis page%has_been%superseded\b']
# In a draft, "the proposal" is the document itself.
proposal_rejected:
  en: ['\bthe (?:proposal|draft|motion|bill)%has_been%(?:rejected|defeated|voted down|not adopted)']
  zh: ['(?:草案|方案|提案|议案)(?:已?被否决|未获通过)']
proposal_withdrawn:
  en: ['\bthe (?:proposal|draft|motion|bill)%has_been%%is_withdrawn%']
  zh: ['(?:草案|方案|提案|议案|意见稿)已被?撤[回销]']
