fact_files = ['answer']
