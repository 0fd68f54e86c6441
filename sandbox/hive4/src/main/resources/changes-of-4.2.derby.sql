-- No artifact has the schema of Hive 4.2, whose catalogs have properties.
CREATE TABLE CATALOG_PARAMS (CTLG_ID BIGINT, PARAM_KEY VARCHAR(180), PARAM_VALUE VARCHAR(4000));
