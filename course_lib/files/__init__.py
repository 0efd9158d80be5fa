"""Reading users' tables, and writing files safely."""
