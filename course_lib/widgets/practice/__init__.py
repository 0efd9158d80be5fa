"""Questions from the bank, one at a time: quizzes, practice and the self-test."""
