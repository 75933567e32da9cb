# What is wrong with a field, by the type of pydantic's error or its first word.
fault_missing: this is needed.
fault_string_too_short: this is needed.
fault_string_too_long: "write at most {max_length} characters."
fault_greater_than_equal: "give at least {ge}."
fault_greater_than: "give more than {gt}."
fault_less_than_equal: "give at most {le}."
fault_int: give a whole number.
fault_float: give a number.
fault_date: give a date such as 2025-03-31.
fault_literal: choose one of the listed values.
fault_other: this value cannot be used.

# Fields whose names are not what their forms call them.
field_q: search
field_every: refresh
field_target: address
field_depth: link depth
field_policy: standard of proof
field_into: an alias of
field_dag: workflow
field_arguments: command

upload_waiting: being read…
upload_added: added
upload_changed: new version
upload_unchanged: same text as before
upload_refused: refused
upload_skipped: nothing to read
