find_package(TBB REQUIRED)

garrison_library(analysis PUBLIC garrison-ai PRIVATE garrison-bake garrison-files TBB::tbb)
