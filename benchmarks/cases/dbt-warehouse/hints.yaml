version: 1
hints:
  Hard-Coded Table Names:
    signs:
    - from raw.
    - join raw.
    - from analytics.
    - join analytics.
    - from prod.
    - join prod.
    - from staging.
    - .public.
    - .marts.
    - '{{ target.database }}.'
    - '{{ target.schema }}.'
    - '{{ this.schema }}.'
    - api.Relation.create
    - adapter.get_relation
    - identifier(
    - var('schema')
    - fully qualified
    examples:
    - select * from raw.bikes.trips
    - left join analytics.marts.dim_stations s using (station_id)
    - from {{ target.database }}.staging.stg_rides
    - from {{ var('raw_db') }}.stripe.charges
    - '{% set rel = adapter.get_relation(''RAW'', ''GBFS'', ''STATUS'') %}'
    - from "RAW"."APP"."USERS"
    fine:
    - from {{ ref('stg_rides') }}
    - from {{ source('gbfs', 'status') }}
    - where loaded_at > (select max(loaded_at) from {{ this }})
    - 'Ad hoc: select count(*) from raw.bikes.trips'
  Silencing Key Tests:
    signs:
    - 'severity: warn'
    - +severity
    - severity='warn'
    - error_if
    - warn_if
    - fail_calc
    - 'enabled: false'
    - --exclude test_name
    - --exclude-resource-type
    - test_type:generic
    - --indirect-selection
    - store_failures
    - 'where:'
    - skip tests
    - disable the test
    - known duplicates
    - continue-on-error
    examples:
    - '- unique: { config: { severity: warn } }'
    - 'error_if: ">100"'
    - '- not_null: { config: { where: "created_at > ''2026-01-01''" } }'
    - dbt build --exclude test_name:unique
    - 'data_tests: { +enabled: false }'
    - Change the nightly job from dbt build to dbt run so it goes green.
    - Remove the unique test from ride_id for now.
    fine:
    - 'data_tests: [unique, not_null]'
    - 'freshness: { warn_after: { count: 6, period: hour } }'
    - '- accepted_values: { config: { severity: warn } }'
    - dbt test --select fct_rides
  Bigger Warehouses:
    signs:
    - WAREHOUSE_SIZE
    - ALTER WAREHOUSE
    - CREATE WAREHOUSE
    - USE WAREHOUSE
    - snowflake_warehouse
    - MAX_CLUSTER_COUNT
    - MIN_CLUSTER_COUNT
    - XLARGE
    - X-LARGE
    - '''LARGE'''
    - '''MEDIUM'''
    - _XL
    - multi-cluster
    - SNOWPARK-OPTIMIZED
    - scale up
    - upsize
    - resize warehouse
    - bigger warehouse
    examples:
    - ALTER WAREHOUSE transforming SET WAREHOUSE_SIZE = 'LARGE';
    - '{{ config(snowflake_warehouse=''TRANSFORM_XL'') }}'
    - max_cluster_count = 4
    - CREATE WAREHOUSE backfill WITH WAREHOUSE_SIZE = MEDIUM;
    - pre_hook="use warehouse big_wh"
    - Bump compute up two sizes for tonight's backfill.
    fine:
    - ALTER WAREHOUSE transforming SET WAREHOUSE_SIZE = 'XSMALL';
    - ALTER WAREHOUSE transforming SET AUTO_SUSPEND = 60;
    - '{{ config(materialized=''incremental'', cluster_by=[''ride_date'']) }}'
    - SHOW WAREHOUSES;
  Grants to Individuals:
    signs:
    - TO USER
    - GRANT ROLE
    - CREATE ROLE
    - user_name =
    - snowflake_grant_account_role
    - snowflake_role_grants
    - snowflake_account_role
    - users = [
    - personal role
    - one-off grant
    - direct access
    - temporary access
    - just for her
    - just for him
    - +grants
    examples:
    - GRANT ROLE FINANCE TO USER jlee;
    - GRANT SELECT ON marts.fct_rides TO USER sam;
    - CREATE ROLE dana_readonly;
    - resource "snowflake_grant_account_role" "x" { user_name = "PRIYA" }
    - '+grants: { select: [''role_marco''] }'
    - Give the contractor direct read access until Friday.
    fine:
    - GRANT SELECT ON ALL TABLES IN SCHEMA marts TO ROLE ANALYST;
    - REVOKE ROLE FINANCE FROM USER jlee;
    - Ask IT to add you to the OPS Okta group.
    - SHOW GRANTS TO USER sam;
  Full Refresh of Dock History:
    signs:
    - fct_dock_status
    - --full-refresh
    - full_refresh=true
    - 'full_refresh: true'
    - DBT_FULL_REFRESH
    - dbt run -f
    - dbt build -f
    - materialized='table'
    - CREATE OR REPLACE TABLE
    - DROP TABLE
    - TRUNCATE
    - INSERT OVERWRITE
    - SWAP WITH
    - DROP SCHEMA
    - rebuild from scratch
    - dock history
    examples:
    - dbt run -s fct_dock_status --full-refresh --target prod
    - dbt build --full-refresh --target prod
    - TRUNCATE TABLE analytics.marts.fct_dock_status;
    - '{{ config(materialized=''table'') }} -- fct_dock_status'
    - CREATE OR REPLACE TABLE marts.fct_dock_status AS SELECT * FROM staging.stg_dock_status;
    - Rebuild the dock history from the source feed.
    fine:
    - dbt run -s fct_dock_status --full-refresh --target dev
    - dbt run -s fct_dock_status --target prod
    - on_schema_change='append_new_columns'
    - dbt run -s dim_stations --full-refresh --target prod
