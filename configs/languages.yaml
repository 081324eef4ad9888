# The languages that setjudge knows. To add one or to change a key, write a file of the same form
# at ~/.config/setjudge/languages.yaml. docs/languages.md describes the keys.

c:
  package: gcc
  extensions: [.c]
  headers: [.h, .inc]
  # The -Wno-error flags keep gcc 14 from refusing old C that earlier versions only warn about.
  compile: >-
    gcc -std=gnu17 -O2 -s -static -pthread -idirafter . -o program {sources} -lm
    -Wno-error=implicit-int -Wno-error=implicit-function-declaration -Wno-error=int-conversion
    -Wno-error=incompatible-pointer-types
  sanitize: >-
    gcc -std=gnu17 -O1 -g -fsanitize=address,undefined -fno-sanitize=object-size
    -fno-sanitize-recover=all -fno-omit-frame-pointer -fdebug-prefix-map={folder}=.
    -pthread -idirafter . -o program {sources} -lm
    -Wno-error=implicit-int -Wno-error=implicit-function-declaration -Wno-error=int-conversion
    -Wno-error=incompatible-pointer-types
  environment:
    - ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16:disable_coredump=0
    - UBSAN_OPTIONS=print_stacktrace=1
  version: --version
  libraries: [include]
  c_family: true
  fast_driver: >-
    gcc -std=gnu17 -D_GNU_SOURCE -O2 -U_FORTIFY_SOURCE -fno-stack-protector -r -nostdlib
    -o setjudge-driver.o {sources}
  fast: setjudge-driver.o -Wl,@setjudge-wraps.txt
  coverage: -fsanitize-coverage=trace-pc
  dmoj_name: C
  kattis_name: c
  flag_sets:
    dmoj: -DONLINE_JUDGE
    themis: -DTHEMIS
    cms: -DEVAL
    polygon: -DONLINE_JUDGE
    tps: -DEVAL
    c99: -std=gnu99
    c11: -std=gnu11
    c17: -std=gnu17
    c23: -std=gnu2x

cpp:
  package: g++
  extensions: [.cpp, .cc, .cxx, .c++]
  headers: [.h, .hpp, .hh, .hxx, .inc, .tcc]
  compile: g++ -std=gnu++17 -O2 -s -static -pthread -idirafter . -o program {sources} -lm
  precompiled_headers: [bits/stdc++.h, testlib.h]
  precompile: -c -x c++-header
  linkers: [gold, lld]
  sanitize: >-
    g++ -std=gnu++17 -O1 -g -fsanitize=address,undefined -fno-sanitize=object-size
    -fno-sanitize-recover=all -fno-omit-frame-pointer -fdebug-prefix-map={folder}=.
    -pthread -idirafter . -o program {sources} -lm
  environment:
    - ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16:disable_coredump=0
    - UBSAN_OPTIONS=print_stacktrace=1
  out_of_memory: ["instance of 'std::bad_alloc'"]
  version: --version
  libraries: [include]
  c_family: true
  fast_driver: >-
    gcc -std=gnu17 -D_GNU_SOURCE -O2 -U_FORTIFY_SOURCE -fno-stack-protector -r -nostdlib
    -o setjudge-driver.o {sources}
  fast: setjudge-driver.o -Wl,@setjudge-wraps.txt
  coverage: -fsanitize-coverage=trace-pc
  dmoj_name: CPP17
  kattis_name: cpp
  kattis_extensions: [.C]
  flag_sets:
    dmoj: -DONLINE_JUDGE
    themis: -DTHEMIS
    cms: -DEVAL
    polygon: -DONLINE_JUDGE
    tps: -DEVAL
    kattis: -std=gnu++23
    kattis-2025: -std=gnu++23
    c++03: -std=gnu++03
    c++11: -std=gnu++11
    c++14: -std=gnu++14
    c++17: -std=gnu++17
    c++20: -std=gnu++20
    c++23: -std=gnu++23

pascal:
  package: fp-compiler
  extensions: [.pas, .pp]
  headers: [.inc]
  compile: fpc -O2 -XS -Sg -l- -v0ew -oprogram {main}
  reads: [/etc/fpc*.cfg]
  out_of_memory: [Runtime error 203, EOutOfMemory]
  version: -iV
  dmoj_name: PAS
  kattis_name: pascal
  kattis_main: [main.pas]
  flag_sets:
    cms: -dEVAL
    polygon: -dONLINE_JUDGE
    tps: -dEVAL
    delphi: -Mdelphi

python:
  package: python3
  extensions: [.py, .py3]
  compile: python3 -I -m py_compile {sources}
  run: python3 -B -s {folder}/{main}
  fast_script: fork_driver.py
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, PYTHONINTMAXSTRDIGITS=0]
  locate: [-I, -c, import sys; print(sys.executable)]
  libraries: [lib/python3*/*-packages]
  needs_utf8: true
  out_of_memory: [MemoryError]
  version: --version
  dmoj_name: PY3
  kattis_name: python3
  kattis_main: [__main__.py, main.py]
  kattis_launcher: import runpy; runpy.run_module("{main}", run_name="__main__")

# Python comes first, so it takes --language pypy to choose this one.
pypy:
  package: pypy3
  extensions: [.py, .py3]
  compile: pypy3 -I -m py_compile {sources}
  run: pypy3 -B -s {folder}/{main}
  fast_script: fork_driver.py
  environment: [PYTHONHASHSEED=0, PYTHONUTF8=1, PYTHONINTMAXSTRDIGITS=0, PYPY_GC_NURSERY=4MB]
  locate: [-I, -c, import sys; print(sys.executable)]
  libraries: [lib/pypy3*/*-packages, lib/python3/dist-packages]
  needs_utf8: true
  out_of_memory: [MemoryError]
  version: [-I, -c, "import sys; print('PyPy %d.%d.%d' % sys.pypy_version_info[:3])"]
  dmoj_name: PYPY3
  kattis_name: python3
  kattis_main: [__main__.py, main.py]
  kattis_launcher: import runpy; runpy.run_module("{main}", run_name="__main__")

java:
  package: default-jdk-headless
  extensions: [.java]
  main: class
  compile: >-
    javac -J-Xmx1g -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1
    -encoding UTF-8 -proc:none -d . {sources}
  keep: [.class]
  run: >-
    java -Xmx{heap}m -Xss{stack}m -XX:+UseSerialGC -XX:NewRatio=7 -XX:-UsePerfData
    -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -Xlog:disable
    -Dfile.encoding=UTF-8 -cp {folder} {main}
  reserved_memory: 40
  needs_utf8: true
  environment: [LC_ALL=C.UTF-8]
  reads: [/etc/java*, /usr/share/javazi*]
  out_of_memory:
    - java.lang.OutOfMemoryError
    - java.lang.StackOverflowError
  version: --version
  dmoj_name: JAVA
  kattis_name: java
  kattis_main: [Main.java]
  kattis_launcher: >-
    public class Main {
    public static void main(String[] args) throws Throwable { {main}.main(args); } }
