clause_added: added
clause_removed: removed
clause_changed: changed
clause_renumbered: same words
clause_moved: moved
concerns_figure: figure
concerns_date: date
concerns_duty: duty
news_added: added
news_changed: changed
news_removed: removed
news_replaced: replaced
news_amended: amended
