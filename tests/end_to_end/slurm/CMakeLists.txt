add_doctest(slurm_test slurm_test.cpp)
