fact_files = []
