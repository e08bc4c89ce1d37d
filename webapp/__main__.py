from pokergrid.webapp.cli import main

raise SystemExit(main())
