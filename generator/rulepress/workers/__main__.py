import sys

from rulepress.workers.process import serve

serve(niceness=int(sys.argv[1]))
