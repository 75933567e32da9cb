# What may differ between two fetches of one page, and what may not differ between two copies of one story.

moment:
  any:
    - '(?:%date%|%weekday%|\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b)?|\d{10,13}\b)(?:%date%|%weekday%|\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?|[+-]\d\d:?\d\d|\b20\d\d\b|[ ,]|at\b|[ap]\.?m\b|(?-i:[A-Z]{1,3}T\b|UTC|T|Z))*'
    - '%ago%'
ago:
  en: ['(?:\d+|an?) (?:sec(?:ond)?|min(?:ute)?|hour|day|week|month|year)s? ago', 'just now']
  zh: ['\d+ ?(?:秒|分钟|小时|天|周|个月)前', '刚刚']
weekday:
  en: ['\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b']
  zh: ['(?:星期|周)[一二三四五六日天]']
opening:
  any: ['(?:^|(?<=[.|·•。(（])) *']
# A time of day that nobody chose: deadlines and opening hours are not set to an odd second.
odd_second:
  any: ['(?=[^|·•。\n]{0,40}\d:\d\d:(?!00|59)\d\d)']
clock:
  en:
    - '%opening%(?:this )?(?:page|site) (?:was )?(?:last )?(?:generated|rendered|served|retrieved|refreshed|loaded|cached|printed|built)(?: on| at)?:? *%moment%(?= *(?:$|[.|·•)]))'
    - '%opening%(?:last )?(?:generated|rendered|retrieved|refreshed|cached|updated|modified|timestamp)(?: on| at)?:? *(?:%ago%|%odd_second%%moment%)(?= *(?:$|[.|·•)]))'
    - '%opening%(?:(?:the )?(?:current|server) (?:date and time|time|date)(?: is)?|(?:the )?time (?:now|is now)|it is now|today is):? *%moment%(?= *(?:$|[.|·•)]))'
    - '%opening%(?:page )?(?:generated|rendered) in [\d.]+ ?(?:ms|s|seconds)\b'
    - '%opening%(?:[\d,.]+k? (?:views|(?:users|visitors) online)|(?:page )?(?:views|hits): ?[\d,]+|you are visitor (?:number |no\.? |#)?[\d,]+)(?= *(?:$|[|·•)]))'
    - '%opening%(?:posted |published )?%ago%(?= *(?:$|[|·•)]))'
  zh:
    - '(?:当前时间|当前日期|现在时间|今天是|服务器时间|系统时间|页面生成时间|页面生成于|打印时间)[:： ]*%moment%(?= |$|[|·。)）])'
    - '(?:刷新时间|更新时间|最后更新(?:时间|于)?)[:： ]*(?:%ago%|%odd_second%%moment%)(?= |$|[|·。)）])'
    - '(?:浏览|阅读|点击|访问)(?:次数|量|数)?[:：] ?[\d,]+ ?次?(?= |$)'
  any: ['^%odd_second%%moment%$']

# One token that changes what a sentence asserts.
fact:
  any: ['\d.*']
  en:
    - 'no|not|never|cannot|neither|nor|none|without|\w+n[’'']t'
    - 'zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|trillion'
    - '%month%|%weekday%'
  zh: ['[不未无非没否禁零〇一二两三四五六七八九十百千万亿]']

translation_credit:
  en: ['\btranslat(?:ed (?:from|by)|ion (?:of|from|by))\b', '\b(?:first|originally) (?:published|appeared) in (?:chinese|english)\b', '\b(?:chinese|english) original\b']
  zh: ['译自|编译|[中英]译本|译文|原文(?:来源|链接|标题|载|刊)']
