find_package(TBB REQUIRED)

garrison_bench(reports USES garrison-analysis garrison-import garrison-store TBB::tbb)
