"""Exams from the question bank: Word papers with their keys, and quizzes for Moodle and Canvas."""
