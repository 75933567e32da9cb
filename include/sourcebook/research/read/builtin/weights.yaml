# What each signal adds to the log odds that an answer is right, by how it was found. `docs/reader.md` says how these
# were fitted. The signals are named where they are made.
read: {bias: -0.96, relevance_behind: -0.25, relevance_behind_others: -0.29, said: 0.18, near: 1.13, known: 0.32, said_behind: -1.09, said_behind_others: -1.04, said_ahead: 1.11, unnamed: -0.38, untyped: -1.37, searched: 0.09, unnegated: -0.74, margin: 0.21, margin_behind: -0.12, margin_behind_others: -0.17, margin_ahead: 0.10, listed: 0.97, uncaused: -0.78, example: -1.04, keywords: -0.19, fragment: -0.90}
words: {bias: -2.28, relevance: 0.13, relevance_behind: -0.49, relevance_behind_others: -0.32, relevance_ahead: 0.46, said: 1.13, near: 0.88, known: 1.09, said_behind: -1.76, said_behind_others: -1.00, said_ahead: 1.51, unnamed: -0.98, untyped: -1.82, searched: 0.11, unnegated: -0.82, pull: 0.96, listed: 0.81, uncaused: -1.00}
across: {bias: -1.24, relevance: 0.28, relevance_behind_others: -0.07, relevance_ahead: 0.32, untyped: -1.25, searched: 0.08}
row: {bias: -4.82, relevance: 0.22, relevance_behind: -0.53, relevance_behind_others: -0.30, relevance_ahead: 0.47, said: 1.60, known: 1.52, untyped: -1.51}
polar: {bias: -0.91, relevance: 0.21, relevance_behind: -0.40, relevance_behind_others: -0.28, relevance_ahead: 0.53, said: 2.33, guessed: -0.45, unworded: -0.63, disputed: -1.31}
cell: {bias: 2.59, unexplained: -6.10, unnamed: -2.59, unasked: -2.54, tied: -1.50, untyped: -3.00}
sum: {bias: 3.37, unexplained: -5.08, unnamed: -2.16, unasked: -2.96, tied: -3.03}
# Set by hand: no scored set has such questions.
asked: {bias: -6, ours: 5, theirs: 4, other_kind: -3}
