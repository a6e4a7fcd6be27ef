-- A lease changes no indexed column. With room on its page, PostgreSQL stores it without touching the indexes.
ALTER TABLE "clusters" SET (fillfactor = 70);
