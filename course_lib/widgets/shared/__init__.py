"""The parts that explorers are made of. A script and a Python file of one name are two ends of one job."""
