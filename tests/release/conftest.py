collect_ignore = ["plugin"]  # Its own tests are run against it once it is installed.
