# What each signal adds to the log odds that an answer is right, by how it was found. `docs/reader.md` says how these
# were fitted. The signals are named where they are made.
read: {bias: 0.08, relevance_behind: -0.09, relevance_behind_others: -0.47, said_behind: -0.77, said_behind_others: -1.36, said_ahead: 0.77, unnamed: -0.89, untyped: -1.96, searched: 0.15, unnegated: -0.93, margin: 0.19, margin_behind: -0.08, margin_behind_others: -0.23, margin_ahead: 0.09, listed: 0.98, uncaused: -1.00, example: -1.22, keywords: -0.23, fragment: -0.53, follows: 0.13, whole: -0.36}
words: {bias: -3.35, relevance: 0.09, relevance_behind: -0.50, relevance_behind_others: -0.36, relevance_ahead: 0.27, said: 0.63, near: 1.07, known: 1.34, said_behind: -1.42, said_behind_others: -0.96, said_ahead: 1.16, unnamed: -0.70, untyped: -1.62, searched: 0.11, unnegated: -1.05, pull: 0.77, follows: 0.15, listed: 1.14, uncaused: -1.00}
across: {bias: -1.89, relevance: 0.29, relevance_behind: -0.08, relevance_behind_others: -0.09, relevance_ahead: 0.27, follows: 0.26, searched: 0.05}
row: {bias: -1.65, relevance: 0.16, relevance_behind: -0.62, relevance_behind_others: -0.14, relevance_ahead: 0.42, said: 0.96, known: 1.01, untyped: -1.28}
polar: {bias: -1.41, relevance: 0.12, relevance_behind: -0.30, relevance_behind_others: -0.30, relevance_ahead: 0.56, said: 1.30, guessed: -2, unworded: -0.79, disputed: -1.5}
cell: {bias: 2.59, unexplained: -6.10, unnamed: -2.59, unasked: -2.54, tied: -1.50, untyped: -3.00}
sum: {bias: 3.37, unexplained: -5.08, unnamed: -2.16, unasked: -2.96, tied: -3.03}
# Set by hand, as are `guessed` and `disputed` above: the scored sets have too few such questions.
asked: {bias: -6.4, ours: 5, theirs: 4, other_kind: -3}
# A small language model's answer.
proposed: {bias: -0.14, relevance: 0.37, relevance_behind: -0.20, follows: 0.30, agreed: 1.98, polar: 1.08, denied: -2.65, untyped: -1.43, reworded: -1.41}
