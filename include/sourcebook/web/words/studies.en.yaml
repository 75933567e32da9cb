study: Study
checklist: Verification checklist
matrix: Matrix
sections_changed: sections changed
