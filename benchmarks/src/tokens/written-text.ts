// Model-written training text, for what the labelled data has too little of.
import { pick, type Random, shuffled } from '@ojas/core';

const VIETNAMESE = `Chính phủ vừa ban hành nghị định mới về quản lý đất đai, có hiệu lực từ đầu năm sau.
Bạn có thể đổi mật khẩu trong phần cài đặt tài khoản bất cứ lúc nào.
Hôm qua trời mưa rất to nên chúng tôi phải hoãn chuyến đi về quê thăm ông bà.
Theo các nhà khoa học, nhiệt độ trung bình của khu vực đã tăng nhanh trong ba thập kỷ gần đây.
Xin vui lòng kiểm tra lại địa chỉ giao hàng trước khi xác nhận thanh toán.
Thành phố Hồ Chí Minh là trung tâm kinh tế lớn nhất cả nước, thu hút hàng triệu lao động.
Nếu máy chủ không phản hồi, hãy khởi động lại dịch vụ rồi thử kết nối thêm một lần nữa.
Cô ấy thích nấu ăn, nhất là những món canh chua và cá kho mà mẹ đã dạy từ nhỏ.
Doanh thu quý này giảm nhẹ do chi phí vận chuyển và giá nguyên liệu đều tăng cao.
Học sinh cần nộp bài tập cho giáo viên chủ nhiệm trước chiều thứ sáu.
Bác sĩ khuyên bệnh nhân nên nghỉ ngơi, uống nhiều nước và tránh làm việc quá sức.
Tôi muốn hỏi xem đơn hàng của mình bao giờ được gửi đi, vì đã chờ hơn hai tuần rồi.
Ngôi chùa cổ nằm bên bờ sông, được xây dựng dưới triều Lý và trùng tu nhiều lần.
Hàm này nhận vào một danh sách, loại bỏ các phần tử trùng nhau và trả về kết quả đã sắp xếp.
Đội tuyển giành chiến thắng sau loạt sút luân lưu đầy căng thẳng trên sân khách.
Hai bên cam kết thực hiện đúng các điều khoản ghi trong hợp đồng và chịu trách nhiệm trước pháp luật.
Cảm ơn anh đã liên hệ, chúng em sẽ xem xét yêu cầu và trả lời trong thời gian sớm nhất.
Người nông dân ở đồng bằng đang chuyển sang trồng cây ăn trái để thích ứng với hạn mặn.
Dữ liệu cá nhân chỉ được lưu trữ khi có sự đồng ý rõ ràng của người sử dụng.
Sau khi tốt nghiệp đại học, anh ta ra Hà Nội tìm việc và sống cùng mấy người bạn thân.`;

const UKRAINIAN = `Уряд ухвалив нову постанову про земельні ділянки, яка набуде чинності з наступного року.
Ви можете будь-коли змінити пароль у налаштуваннях свого облікового запису.
Учора йшов сильний дощ, тому нам довелося відкласти поїздку до бабусі й дідуся.
За словами науковців, середня температура в регіоні швидко зросла за останні три десятиліття.
Будь ласка, перевірте адресу доставки, перш ніж підтвердити оплату замовлення.
Київ є найбільшим економічним центром країни, куди щороку приїжджають тисячі працівників.
Якщо сервер не відповідає, перезапустіть службу та спробуйте під'єднатися ще раз.
Вона любить готувати, особливо борщ і вареники, яких її ще змалку навчила мати.
Виторг у цьому кварталі дещо знизився через подорожчання перевезень і сировини.
Учні повинні здати домашнє завдання класному керівникові до вечора п'ятниці.
Лікар порадив пацієнтові відпочивати, пити багато води й уникати надмірних навантажень.
Хочу дізнатися, коли відправлять мою посилку, бо я чекаю вже понад два тижні.
Старовинна церква стоїть на березі річки, її звели за княжих часів і не раз відбудовували.
Ця функція приймає список, вилучає повторювані елементи та повертає впорядкований результат.
Збірна здобула перемогу після напруженої серії пенальті на полі суперника.
Сторони зобов'язуються виконувати умови договору і несуть відповідальність згідно із законодавством.
Дякуємо за звернення, ми розглянемо ваш запит і надамо відповідь якнайшвидше.
Фермери на півдні переходять на вирощування садів, щоб пристосуватися до посухи й збіднення ґрунтів.
Особисті дані зберігаються лише за наявності чіткої згоди користувача.
Закінчивши університет, він переїхав до Львова шукати роботу й оселився разом із друзями.`;

/** The commonest come first, and are drawn most often. */
const EMOJI =
  `😂 ❤️ 👍 ✅ 😊 🙏 🔥 🎉 🚀 😭 😍 ✨ ❌ ⚠️ 🤣 👉 😅 💡 🤔 👀 😀 😉 🙂 ⭐ 💪 👋 📌 🥰 😎 👏 📝 🎯 💯 🐛 📦
🔧 🙌 😢 🥳 📊 🔒 ➡️ ✔️ 🌟 💕 🤖 🟢 🔴 🧪 ☕ ⚡ 🍕 🌍 👍🏽 🙏🏻 🇺🇸 🇧🇷 🇩🇪 🤷‍♂️ 👩‍💻 👨‍👩‍👧 🏳️‍🌈`.split(/\s/);
const EMOJI_BLOCKS = [0x1f300, 0x1f400, 0x1f900];
const RARE_SHARE = 0.25;
const CHAT = ['Thanks a lot', 'see you soon', 'Done!', 'so good', 'Tests passed', 'New release:', 'lol', '-'];

const SENTENCES_PER_TEXT = 4;

function paragraph(sentences: string, random: Random): string {
  return shuffled(sentences.split('\n'), random).slice(0, SENTENCES_PER_TEXT).join(' ');
}

export const vietnamese = (random: Random): string => paragraph(VIETNAMESE, random);
export const ukrainian = (random: Random): string => paragraph(UKRAINIAN, random);

/** Short messages, each with a few emoji. */
export function emojiChat(random: Random): string {
  const common = (): string => EMOJI[Math.floor(random() ** 2 * EMOJI.length)] as string;
  const rare = (): string => String.fromCodePoint(pick(EMOJI_BLOCKS, random) + Math.floor(random() * 0x100));
  const emoji = (): string => (random() < RARE_SHARE ? rare() : common());
  const message = (): string => {
    const run = Array.from({ length: pick([1, 1, 2, 4], random) }, emoji).join(pick(['', ' '], random));
    return `${pick(CHAT, random)} ${run}${pick([' ', '\n'], random)}`;
  };
  return Array.from({ length: 10 }, message).join('');
}
