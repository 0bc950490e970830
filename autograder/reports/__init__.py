"""The output files: feedback, the class report, similar work and the tables of grades."""
