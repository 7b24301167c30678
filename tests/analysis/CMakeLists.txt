find_package(TBB REQUIRED)

garrison_test(analysis USES garrison-analysis garrison-import garrison-store TBB::tbb)
