find_package(TBB REQUIRED)

garrison_library(analysis PUBLIC garrison-ai PRIVATE garrison-files TBB::tbb)
