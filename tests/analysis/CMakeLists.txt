find_package(TBB REQUIRED)

garrison_test(analysis USES test-stage garrison-analysis garrison-import garrison-store TBB::tbb)
