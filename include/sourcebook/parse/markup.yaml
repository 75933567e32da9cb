# Cues for web pages. All are regular expressions, matched without regard to case.

# Words in a class or id that mark what stands around the content.
furniture: >-
  ads?|advert\w*|author|banner|bio|breadcrumbs?|byline|caption|comments?|consent|cookies?|copyright|credits?|crumbs?|
  disqus|footer|gallery|login|menu|meta|modal|more|nav|navbar|navfooter|navheader|navigation|newsletters?|outbrain|
  pager|pagination|popular|popup|promo\w*|recommend\w*|related\w*|share|sharing|sidebar|signup|social|sponsor\w*|
  subscribe|subscription|taboola|tags|teaser|toc|toolbar|trending

# Tools whose pages hold nothing but the document and its navigation.
generators: sphinx|docutils|docbook|mkdocs|docusaurus|asciidoc|pandoc|texinfo|texi2|doxygen|javadoc|rustdoc|mdbook|antora|latexml|bikeshed|respec|xml2rfc|microsoft word|libreoffice

# Meta tags that give the day of first publication, best first.
published_tags:
  - article:published_time|og:published_time|datepublished|citation_(?:publication_)?date|dc(?:terms)?[.:](?:date\.)?issued
  - (?:.*[.:_-])?(?:pub|publish|published|publication|firstpublished)[._-]?(?:date|time|at)(?:time)?

# What stands before that day in the page's text.
published_label: '(?:发布日期|发布时间|發布日期|發佈日期|发表于|发表时间|\bdate of publication|\bpublication date|\b(?:first )?published|\bposted|\bissued|veröffentlicht|publié|publicado)(?: on| am| le| el)?\s*[:：]?\s*'

# What marks the day of a page's last change: in the name of a tag or a class, and before that day in the text.
update_mark: '^(?!.*(?:publish|entry-date)).*(?:modif|updat|lastmod|revis)'
update_label: '(?:(?<!and )\b(?:updated?|modified|edited|revised|reviewed|changed)|aktualisiert|geändert|(?:Aktualisierung|Änderung)|actualizado|mise? à jour|(?:更新|修改)(?:时间|時間|日期|于|於)?)(?: on| at| am| le| el)?\s*[:：]?\s*'

# What marks a date as some other day than that of publication.
other_date: 'updat|modif|edited|revis|effective|valid|expir|deadline|until|\bdue\b|\bfrom\b|aktualisiert|geändert|actualiz|mis à jour|更新|修改|修订|实施|施行|生效|截止|有效|废止'

# Words in a class or id that mark a folded panel, what holds or opens such panels, and what only pops up.
panel: (?:accordion|faq|tabs?|toggle|collaps\w+|expand\w+) (?:item )?(?:body|content|pane|panel|answer)|tab(?:content|pane|panel)|collapse|answer
panel_group: accordion|collapsible|faqs?|tabs|tabset|tab content|toggle
passing: modal|dialog|popup|popover|dropdown|tooltip|toast|alert|error|success|menu|nav|navbar|cookies?|search|loading

# Words in an icon's name that give only its set, shape, colour or size.
icon_look: fa|bi|glyphicon|icons?|ico|ic|mdi|lucide|feather|ti|ri|ion|pi|la|el|dashicons|octicon|svg|img|circle|square|mark|fill|filled|line|outline|solid|bold|alt|o|lg|sm|small|large|green|red|gr[ae]y|black|white|blue|\d+(?:px|x\d*)?

# What is left of a class or file name without those, for an icon that has no label.
icons:
  "✗": times|xmark|cross|close|(?:bi|icon|lucide|feather) x|remove|no
  "✓": check|checkmark|tick|ok|yes
