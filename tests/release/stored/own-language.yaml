# A language of a user's own, with every key. It runs Python sources named .snake.
snake:
  package: snake-charmer
  extensions: [.snake]
  headers: [.scale]
  main: file
  compile: [python3, -I, -c, "import shutil, sys; shutil.copy(sys.argv[1], 'built.shed')", "{main}"]
  sanitize: [python3, -I, -c, "open('built.shed', 'w').write('print(0)')", "{sources}"]
  keep: [.shed]
  run: python3 -B -s {folder}/built.shed {heap} {stack}
  environment: [SNAKE_KIND=adder]
  reads: [/usr/share/snake*]
  out_of_memory: [the snake is full]
  reserved_memory: 40
  compile_time: 120
  compile_memory: 1024
  locate: [-I, -c, import sys; print(sys.executable)]
  version: [-I, -c, "print('Snake 1.0')"]

# A change to one key of a bundled language.
c:
  compile: gcc -std=gnu17 -O2 -static -DFROM_THE_USER -o program {sources}
