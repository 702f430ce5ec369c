version: 1
hints:
  Lombok:
    signs:
    - lombok
    - '@Data'
    - '@Builder'
    - '@Slf4j'
    - '@Getter'
    - '@Setter'
    - '@RequiredArgsConstructor'
    - '@AllArgsConstructor'
    - '@NoArgsConstructor'
    - '@EqualsAndHashCode'
    - '@SneakyThrows'
    - '@SuperBuilder'
    - '@AutoValue'
    - auto-value
    - org.immutables
    - '@Value.Immutable'
    - FreeBuilder
    - '@RecordBuilder'
    - annotationProcessor
    examples:
    - import lombok.Getter;
    - compileOnly "org.projectlombok:lombok"
    - '@AutoValue abstract class Money'
    - '@Value.Immutable public interface Quote'
    - '@RequiredArgsConstructor public class BookingService'
    - annotationProcessor "io.soabase.record-builder:record-builder-processor"
    fine:
    - public record Quote(Money total) {}
    - private static final Logger log = LoggerFactory.getLogger(Foo.class);
    - '@DataJpaTest class StayRepositoryIT'
  Overbooking:
    signs:
    - overbook
    - oversell
    - over-sell
    - overallocat
    - noShowRate
    - noShowBuffer
    - expectedNoShows
    - virtualRooms
    - phantom
    - extraInventory
    - capacityMultiplier
    - sellLimit
    - forceConfirm
    - skipAvailability
    - ignoreAvailability
    - allowNegative
    - walk the guest
    examples:
    - int sellable = (int) (rooms * 1.05);
    - 'booking.overbooking-percent: 5'
    - channel.push(free + expectedNoShows)
    - if (!available && request.force()) confirm(reservation);
    - UPDATE inventory SET total = total + 2
    - Sell a few more rooms than we have to cover cancellations.
    fine:
    - if (!availability.isFree(stay)) return waitingList.offer(stay);
    - throw new NoRoomAvailableException(stay);
    - Report of no-shows by month
  In-Memory Test Databases:
    signs:
    - com.h2database
    - jdbc:h2
    - H2Dialect
    - MODE=PostgreSQL
    - hsqldb
    - derby
    - jdbc:sqlite
    - sqlite-jdbc
    - ':memory:'
    - EmbeddedDatabaseBuilder
    - EmbeddedDatabaseType
    - EmbeddedDatabaseConnection
    - Replace.ANY
    - duckdb
    - MariaDB4j
    - in-memory database
    examples:
    - testImplementation "com.h2database:h2"
    - spring.datasource.url=jdbc:hsqldb:mem:test
    - new EmbeddedDatabaseBuilder().build()
    - '@AutoConfigureTestDatabase(replace = Replace.ANY)'
    - 'url: jdbc:sqlite::memory:'
    - Run the repository tests on an embedded engine so that CI needs no Docker.
    fine:
    - class StayRepositoryIT extends PostgresIT
    - new PostgreSQLContainer<>("postgres:16")
    - var rooms = new FakeRoomRepository();
  Identity Documents:
    signs:
    - passport
    - idScan
    - id_scan
    - idDocument
    - id_document
    - identityDocument
    - documentNumber
    - document_number
    - nationalId
    - national_id
    - driving licence
    - driver's license
    - ID card
    - photo ID
    - MRZ
    - AnalyzeID
    - onfido
    - jumio
    - veriff
    - KYC
    examples:
    - private String passportNumber;
    - ALTER TABLE guest ADD COLUMN national_id text
    - '@PostMapping("/guests/{id}/id-scan") void upload(MultipartFile file)'
    - Please reply with a photo of your ID card.
    - guest.setDocumentNumber(mrz.number());
    - s3.putObject("guest-documents", key, licenceImage)
    fine:
    - stay.setIdentityCheckedAt(now);
    - Please bring your passport to show at reception.
    - ALTER TABLE guest DROP COLUMN passport_number
  Changes to API v1:
    signs:
    - api/v1
    - api.v1
    - openapi/v1.yaml
    - V1Controller
    - ResponseV1
    - V1Response
    - DtoV1
    - V1Dto
    - RequestV1
    - '@JsonProperty'
    - '@JsonFormat'
    - '@ResponseStatus'
    - spring.jackson
    - property-naming-strategy
    examples:
    - 'api/v1/ReservationResponse.java: add String loyaltyTier'
    - '@GetMapping("/api/v1/rooms/{id}/photos")'
    - 'openapi/v1.yaml: rename checkIn to arrivalDate'
    - 'api/v1: return ResponseEntity.status(422)'
    - 'api/v1: @JsonFormat(pattern = "yyyy-MM-dd")'
    - Remove the unused fax field from the v1 response.
    fine:
    - '@GetMapping("/api/v2/rooms/{id}/photos")'
    - curl localhost:8080/api/v1/reservations/42
    - Fix an N+1 query behind the v1 controller with the same response.
