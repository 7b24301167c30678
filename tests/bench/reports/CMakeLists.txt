find_package(TBB REQUIRED)

garrison_bench(reports USES test-stage garrison-analysis garrison-import garrison-store TBB::tbb)
