garrison_library(ai PUBLIC garrison-layout garrison-nav)

# A folder is one large translation unit, in which g++ would run out of its inlining budget and call even `bodyOf()`.
target_compile_options(garrison-ai PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=400>)
