add_doctest(cli_tests commands_test.cpp config_test.cpp faults_test.cpp reports_test.cpp
            resume_test.cpp unoptimised_test.cpp)
